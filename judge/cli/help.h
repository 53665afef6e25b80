/* Help, made from the rows of the command table. */
#pragma once

#include <stdio.h>

#include "cli/command.h"

/* For one command, or the overview for NULL. */
void help_print(FILE *stream, const Command *command);
