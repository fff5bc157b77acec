// Takes each square's sum from a table of prefix sums, in O(n^3).
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::vector<std::vector<int>> sum(n + 1, std::vector<int>(n + 1));
    int best = -100;
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= n; c++) {
            int cell;
            std::cin >> cell;
            sum[r][c] = cell + sum[r - 1][c] + sum[r][c - 1] - sum[r - 1][c - 1];
            best = std::max(best, cell);
        }

    for (int k = 2; k < n; k++)
        for (int r = k; r <= n; r++)
            for (int c = k; c <= n; c++)
                best = std::max(best, sum[r][c] - sum[r - k][c] - sum[r][c - k] + sum[r - k][c - k]);
    std::cout << best << '\n';
}
