// How a test tells faults.c, which it preloads into a program, what is to go wrong.
#pragma once

// The resolved folder below which each call that changes the disk counts as a step.
#define TEST_FAULT_FOLDER "TEST_FAULT_FOLDER"

// Each holds the number of a step, from 1. The program is killed as it starts that step, or halfway through a
// write; or the disk is full from that step on.
#define TEST_FAULT_KILL "TEST_FAULT_KILL"
#define TEST_FAULT_FULL "TEST_FAULT_FULL"
