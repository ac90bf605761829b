// Preloaded, this gives a process two habits of NFS on a local disk.
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(function) ((__typeof__(&function))dlsym(RTLD_NEXT, #function))

// A full disk first shows when the bytes reach the server.
int fsync(int descriptor) {
  (void)descriptor;
  errno = ENOSPC;
  return -1;
}

// A rendezvous file that was found missing stays so, until the folder is read again.
static char missing[4096];

int statx(int folder, const char *path, int flags, unsigned mask, struct statx *result) {
  if (!strstr(path, "tilechol-rank-")) return REAL(statx)(folder, path, flags, mask, result);
  if (strcmp(path, missing) != 0 && REAL(statx)(folder, path, flags, mask, result) == 0) return 0;
  strncpy(missing, path, sizeof missing - 1);
  errno = ENOENT;
  return -1;
}

DIR *fdopendir(int descriptor) {
  missing[0] = 0;
  return REAL(fdopendir)(descriptor);
}
