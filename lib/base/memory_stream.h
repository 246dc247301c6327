/* A stream that writes to memory, and tells whether all of the text got there. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* It must not move while it is open. */
struct memory_stream {
    FILE *stream;
    char *text;
    size_t length;
    int earlier_errno;
};

/* Fails when memory runs out. memory_stream_close() must follow all the same. */
bool memory_stream_open(struct memory_stream *memory);

/* Gives the text, which the caller frees, or NULL if memory ran out. */
char *memory_stream_close(struct memory_stream *memory);
