// Adds up its input.
#include <stdio.h>

int main(void) {
    long long sum = 0;
    for (int number; scanf("%d", &number) == 1;) sum += number;
    printf("%lld\n", sum);
}
