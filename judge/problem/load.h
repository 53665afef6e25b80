/* Reads a problem's folder, once it has been found. */
#pragma once

#include "config/config.h"

/* `problem` comes with its `path` and `name`, and with any folder of solutions beside it in
 * `solutions`. Leaves `id` and `title` NULL unless the problem states them. */
bool load_folder(Arena *arena, const Config *config, Problem *problem, Error *error);
