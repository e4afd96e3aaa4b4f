// Starts the program in the folder "NAME.d" beside it, through the loader and the libraries in there. It is linked
// statically, so it asks nothing of the system but the kernel.
#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

int main(int count, char **given) {
  // Unlike /proc/self/exe, this is there in an empty root too.
  char *self = realpath((char *)getauxval(AT_EXECFN), NULL);
  char *loader, *program;
  char **words = calloc(count + 4, sizeof *words);
  if (!self || !words || asprintf(&loader, "%s.d/loader", self) < 0 || asprintf(&program, "%s.d/program", self) < 0) {
    perror(given[0]);
    return 127;
  }
  words[0] = given[0];
  // The loader reads this as the program's folder. It would split a path at each colon.
  words[1] = "--library-path";
  words[2] = "$ORIGIN";
  words[3] = program;
  memcpy(words + 4, given + 1, count * sizeof *words);
  execv(loader, words);
  fprintf(stderr, "error: %s could not be started: %s. Unpack the whole archive, and keep its files together.\n", loader,
          strerror(errno));
  return 127;
}
