// Takes each square's sum from a table of prefix sums, in O(n^3).
#include <algorithm>
#include <climits>
#include <iostream>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::vector<std::vector<int>> sum(n + 1, std::vector<int>(n + 1));
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= n; c++) {
            std::cin >> sum[r][c];
            sum[r][c] += sum[r - 1][c] + sum[r][c - 1] - sum[r - 1][c - 1];
        }

    int best = INT_MIN;
    for (int k = 1; k <= n; k++) {
        int here = INT_MIN;
        for (int r = k; r <= n; r++)
            for (int c = k; c <= n; c++)
                here = std::max(here, sum[r][c] - sum[r - k][c] - sum[r][c - k] + sum[r - k][c - k]);
        best = std::max(best, here);
    }
    std::cout << best << '\n';
}
