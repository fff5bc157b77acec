# `loop.sh CASES GEN BRUTE SOLUTION` prints how many cases agreed.
set -e
for ((agreed = 0; agreed < $1; agreed++)); do
    $2 $((agreed + 1)) > case.txt
    $3 < case.txt > expected.txt
    $4 < case.txt > actual.txt
    diff -q expected.txt actual.txt
done
echo "$agreed"
