// Adds the tests of the manual's links, pictures and table of pages.
#pragma once

void test_add_link_tests(void);
