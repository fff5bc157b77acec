// A grid for examples/max-square, large enough that no two seeds give the same one.
#include <cstdlib>
#include <iostream>
#include <unistd.h>

int main(int argc, char **argv) {
    // online-judge-tools passes no seed.
    srand(argc > 1 ? atoi(argv[1]) : getpid());
    int side = rand() % 9 + 4;
    std::cout << side << '\n';
    for (int cell = 1; cell <= side * side; cell++)
        std::cout << rand() % 201 - 100 << (cell % side == 0 ? '\n' : ' ');
}
