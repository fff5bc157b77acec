# Prints a random grid. runit seeds `rand`.
use strict;
use warnings;

sub between {
    my ($low, $high) = @_;
    return $low + int(rand($high - $low + 1));
}

my $side = between(1, 12);
print "$side\n";
print join(" ", map { between(-100, 100) } 1 .. $side), "\n" for 1 .. $side;
