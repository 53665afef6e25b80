/* The target of --csv: standard output for "-", else a file that appears whole or not at all. */
#pragma once

#include <stdio.h>

#include "app/app.h"
#include "app/json.h"

/* Must start zeroed. Call sheet_close whatever happens. */
typedef struct {
    FILE *stream;
    const char *const *columns;
    const char *path;
    const char *draft; /* renamed to `path` at the end; NULL when writing straight to it */
} Sheet;

/* Writes the heading. `columns` is as in app/csv.h. */
bool sheet_open(App *app, const char *path, const char *const *columns, Sheet *sheet, Error *error);
/* Releases the object. */
void sheet_add(Sheet *sheet, json_t *object);
bool sheet_finish(Sheet *sheet, Error *error);
void sheet_close(Sheet *sheet);
