#!/usr/bin/env perl
# `cpanm URL.git` reads only a Makefile.PL at the root. This one hands everything to perl/.
use 5.026;
use warnings;

use ExtUtils::MakeMaker;

WriteMakefile(
    NAME          => 'Collision::2D',
    VERSION_FROM  => 'perl/lib/Collision/2D.pm',
    ABSTRACT_FROM => 'perl/lib/Collision/2D.pm',
    LICENSE       => 'mit',
    DIR           => ['perl'],
    PM            => {},
);

# MakeMaker would hand down this Makefile's linker and flags, which are for C.
sub MY::pasthru { return "PASTHRU =\n" }
