#!/usr/bin/env perl
use 5.026;
use warnings;

use Collision::2D ':all';
use File::Find qw(find);
use Pod::Checker;
use Test::More;

sub pod_of {
    my ($file) = @_;
    open my $handle, '<', $file or die "$file: $!\n";
    my $text = do { local $/ = undef; <$handle> };
    close $handle or die "$file: $!\n";
    return $text =~ s/.*?^__END__$//msrx;
}

sub output_of {
    my ($code) = @_;
    local *STDOUT;                  ## no critic (RequireInitializationForLocalVars)
    open STDOUT, '>', \( my $output = q{} ) or die "$!\n";
    local $SIG{__WARN__} = sub { print @_ };
    eval "$code; 1" or print $@;    ## no critic (ProhibitStringyEval)
    return $output;
}

my ( @files, $examples );
find( sub { push @files, $File::Find::name if -f }, 'lib' );

for my $file ( sort @files ) {
    my $pod = pod_of($file);
    is podchecker( $file, \*STDERR, -warnings => 0 ), 0, "$file has valid POD";

    # Each example runs by itself, and the comment after each `say` is what it prints.
    for my $example ( $pod =~ /^([ ]{4}.*\n(?:[ ]{4}.*\n|\n)*)/mgx ) {
        my $expected = join q{}, $example =~ /^\s*say\b.*;\s+[#][ ](.*\n)/mgx;
        is output_of($example), $expected || 'at least one line', "an example in $file";
        $examples++;
    }

    my $package = $file =~ s{\Alib/|[.]pm\z}{}grx =~ s{/}{::}grx;
    my %documented = map { $_ => 1 } map { split /,[ ]/x } $pod =~ /^=(?:head2|item)[ ](.*)/mgx;
    my %borrowed =
      map { $_ => 1 } qw(bootstrap import croak max min blessed looks_like_number refaddr);
    my $stash = do { no strict 'refs'; \%{"${package}::"} };    ## no critic (ProhibitNoStrict)
    my @public =
      grep { /\A(?:[a-z]\w*|\w+_AXIS)\z/x && defined &{"${package}::$_"} } keys %{$stash};
    is_deeply [ grep { !$documented{$_} && !$borrowed{$_} } @public ], [],
      "$package is all documented";
}

cmp_ok $examples, '>=', scalar @files, 'the examples were found';

done_testing;
