#include "report/terminal.h"

#include "base/escape.h"

void terminal_begin_line(FILE *out, const char *file, size_t line, const char *word,
                         const char *style)
{
    fputs(style ? BOLD : "", out);
    escape_leading_path(out, file);
    fprintf(out, ":%zu: %s%s:%s ", line, style ? style : "", word, style ? RESET : "");
}
