// Ends the program, with crankie's message, unless `call` is true.
#include <crankie.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call) ((call) ? (void)0 : fail(#call))

static void fail(const char *call) {
  fprintf(stderr, "failed: %s\n%s\n", call, crankie_last_error());
  exit(1);
}
