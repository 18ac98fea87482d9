// What the manual's examples take for granted: the reader's own files, and what was done to them before.
#pragma once

// Makes those that the line names and the scratch folder lacks.
void test_provide_files(const char *line);

// Prepares the scratch folder for a section of the command reference, given by its anchor.
void test_prepare_reference(const char *section);
