#!/usr/bin/env perl
# Copies the core, the licence and the changelog into the directory that `make dist` packs.
use 5.026;
use warnings;

use Cwd                qw(abs_path);
use ExtUtils::Manifest qw(maniadd manicopy);
use File::Find         qw(find);

my $destination = abs_path(shift);
chdir q{..} or die "..: $!\n";

my %files = map { $_ => q{} } glob 'LICENSE CHANGELOG*';
find( sub { $files{$File::Find::name} = q{} if /[.][ch]pp\z/x }, 'libcollide' );
manicopy( \%files, $destination, 'cp' );

chdir $destination or die "$destination: $!\n";
maniadd( \%files );
