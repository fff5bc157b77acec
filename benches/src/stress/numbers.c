// `numbers COUNT SEED` prints lines of ten bytes. The first is the seed, so no input repeats.
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc != 3) return 1;
    int count = atoi(argv[1]), seed = atoi(argv[2]);
    srand(seed);
    for (int line = 0; line < count; line++) printf("%9d\n", line ? rand() % 1000000000 : seed);
}
