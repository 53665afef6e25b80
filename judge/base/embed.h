/* Builds a text file into the program. `EMBED(NAME, "judge/folder/file");` declares
 * `const char NAME[]`, with a NUL after the contents. The path starts at the checkout's root. */
#pragma once

#define EMBED(name, path)                                                       \
    __asm__(".pushsection .rodata\n" #name ":\n.incbin \"" path "\"\n.byte 0\n" \
            ".popsection");                                                     \
    extern const char(name)[] __attribute__((visibility("hidden")))
