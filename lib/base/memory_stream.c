#include "base/memory_stream.h"

#include <errno.h>
#include <stdlib.h>

bool memory_stream_open(struct memory_stream *memory)
{
    *memory = (struct memory_stream){.earlier_errno = errno};
    errno = 0;
    memory->stream = open_memstream(&memory->text, &memory->length);
    return memory->stream != NULL;
}

char *memory_stream_close(struct memory_stream *memory)
{
    if (!memory->stream) {
        return NULL;
    }
    /* A stream that cannot grow may say so only in errno. */
    bool whole = !ferror(memory->stream) && errno != ENOMEM;
    if (fclose(memory->stream) != 0 || !whole) {
        free(memory->text);
        return NULL;
    }
    errno = memory->earlier_errno;
    return memory->text;
}
