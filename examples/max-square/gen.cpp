// Prints a random grid. runit shows each case a different clock.
#include <cstdio>
#include <cstdlib>
#include <ctime>

int main() {
    srand(time(NULL));
    int side = rand() % 12 + 1;
    printf("%d\n", side);
    for (int cell = 1; cell <= side * side; cell++)
        printf("%d%c", rand() % 201 - 100, cell % side == 0 ? '\n' : ' ');
}
