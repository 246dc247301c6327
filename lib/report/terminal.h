/* What the text reports of check and diff share. */
#pragma once

#include <stdio.h>

#define BOLD "\033[1m"
#define FAINT "\033[2m"
#define RED "\033[1;31m"
#define GREEN "\033[1;32m"
#define YELLOW "\033[1;33m"
#define MAGENTA "\033[1;35m"
#define CYAN "\033[1;36m"
#define RESET "\033[0m"

/* Writes "FILE:LINE: WORD: ", as a compiler does. `style` is one of the above for the word, or NULL
 * for a line without colour. */
void terminal_begin_line(FILE *out, const char *file, size_t line, const char *word,
                         const char *style);
