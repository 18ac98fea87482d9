// Adds the test of what the page on engines says of three.js.
#pragma once

void test_add_three_tests(void);
