# `loop.pl CASES GEN BRUTE SOLUTION` prints how many cases agreed.
use strict;
use warnings;

my ($cases, $gen, $brute, $solution) = @ARGV;
my $agreed = 0;
for my $seed (1 .. $cases) {
    my @steps = (
        "$gen $seed > case.txt",
        "$brute < case.txt > expected.txt",
        "$solution < case.txt > actual.txt",
        "diff -q expected.txt actual.txt",
    );
    system($_) == 0 or die "seed $seed: `$_` failed\n" for @steps;
    $agreed++;
}
print "$agreed\n";
