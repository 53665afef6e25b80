#include "cli/table.h"

#include <stdint.h>
#include <sys/param.h>

#include "base/text.h"

enum { GAP = 2 };

typedef struct TableCell {
    Style style;
    const char *text;
} Cell;

void table_cell(Table *table, Style style, const char *text)
{
    const char *safe = text_line(&table->arena, bytes_of(text), SIZE_MAX);
    *ARENA_PUSH(&table->arena, table->cells, table->cell_count) = (Cell){style, safe};
}

/* Padding waits for the next text, so that no line ends in blanks. */
static void print_row(Table *table, const Cell *cells, size_t count)
{
    size_t blanks = (size_t)table->indent;
    for (size_t i = 0; i < count; i++) {
        size_t spare = table->widths[i] - text_width(cells[i].text);
        bool right = table->columns[i].alignment == ALIGN_RIGHT;
        blanks += right ? spare : 0;
        if (*cells[i].text) {
            printf("%*s%s", (int)blanks, "",
                   styled(&table->arena, stdout, cells[i].style, cells[i].text));
            blanks = 0;
        }
        blanks += GAP + (right ? 0 : spare);
    }
    putchar('\n');
}

void table_print(Table *table)
{
    Cell heading[TABLE_MAX_COLUMNS];
    size_t count = 0;
    bool titled = false;
    for (; count < TABLE_MAX_COLUMNS && table->columns[count].title; count++) {
        heading[count] = (Cell){STYLE_DIM, table->columns[count].title};
        table->widths[count] = MAX(table->widths[count], text_width(heading[count].text));
        titled |= *heading[count].text != '\0';
    }
    if (!count)
        return;
    for (size_t i = 0; i < table->cell_count; i++)
        table->widths[i % count] = MAX(table->widths[i % count], text_width(table->cells[i].text));
    if (titled && !table->started)
        print_row(table, heading, count);
    table->started = true;
    for (size_t i = 0; i + count <= table->cell_count; i += count)
        print_row(table, table->cells + i, count);
    table_free(table);
}

void table_free(Table *table)
{
    arena_free(&table->arena);
    table->cells = NULL;
    table->cell_count = 0;
}
