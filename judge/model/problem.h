/* A problem as grading sees it, whatever folder layout it came from. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    int64_t time_ns; /* CPU time */
    int64_t memory_bytes;
    int64_t output_bytes;
} Limits;

typedef struct {
    const char *name;   /* "sample/01" */
    const char *input;  /* paths */
    const char *answer; /* NULL only for an input that is tried without being checked */
    bool sample;
} Test;

typedef enum {
    LAYOUT_NATIVE, /* tests under data/sample and data/secret */
    LAYOUT_BARE,   /* tests in the folder itself */
} ProblemLayout;

typedef struct {
    const char *id;   /* its identity in the history */
    const char *name; /* what to call it in a command */
    const char *title;
    const char *path; /* the real path of its folder */
    ProblemLayout layout;
    Limits limits;
    bool output_limit_fixed; /* else it grows to twice a large answer */
    /* Plain file names that replace standard input and output, or NULL. */
    const char *input_file;
    const char *output_file;
    /* Paths, each NULL if the problem has none. */
    const char *statement;
    const char *validator;
    const char *generator;
    const char *reference;
    const char *solutions; /* the folder of labelled solutions */
    Test *tests;           /* in test order: samples first */
    size_t test_count;
} Problem;
