/* Finds the students in a folder: a file or a folder each, or a course site's download. */
#pragma once

#include "compile/source.h"

typedef enum { SITE_NONE, SITE_MOODLE, SITE_CANVAS } Site;

/* What the name of one file or folder says. */
typedef struct {
    Site site;
    const char *user;
    const char *name; /* the person's, or "" */
    const char *file; /* the name that its author gave it; "" for a folder */
} ClassEntry;

typedef struct {
    const char *user; /* unique; it and `name` are safe to show */
    const char *name;
    Site site;
    Uploads uploads;     /* a folder among them has the name "" */
    const char *absence; /* for one who is only on the roster: what their row says */
} Student;

typedef struct {
    Student *items;
    size_t count;
} Students;

/* Without `canvas`, no name is taken for one of Canvas's. */
ClassEntry class_parse_entry(Arena *arena, const char *entry, bool is_folder, bool canvas);
/* The folder that holds the students: `folder`, or one that it merely wraps. */
NEVER_NULL const char *class_unwrap(Arena *arena, const char *folder, bool unzipped);
/* `skipped` has the real paths of files and folders that are not students'. `pattern` is as in
 * SourceChoice. No file is opened. */
bool class_find_students(Arena *arena, const char *folder, Strings skipped, const char *pattern,
                         Students *students, Error *error);
/* How many bytes, up to and including a hyphen, begin every user name that no site gave. */
size_t class_shared_prefix(Students students);
/* Drops that many bytes from those user names. */
void class_drop_prefix(Students students, size_t length);
/* By user, in natural order. */
void class_sort(Students students);
