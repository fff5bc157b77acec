// Adds up every square cell by cell, in O(n^5).
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::vector<std::vector<int>> grid(n, std::vector<int>(n));
    for (auto &row : grid)
        for (int &cell : row) std::cin >> cell;

    int best = grid[0][0];
    for (int side = 1; side <= n; side++)
        for (int top = 0; top + side <= n; top++)
            for (int left = 0; left + side <= n; left++) {
                int sum = 0;
                for (int row = top; row < top + side; row++)
                    for (int column = left; column < left + side; column++)
                        sum += grid[row][column];
                best = std::max(best, sum);
            }
    std::cout << best << '\n';
}
