"""Runs every C++, Perl and Python block of the README and the manual, each by itself."""

import os
import re
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import NamedTuple

import pytest

TOP = Path(__file__).parents[2]
FENCE = re.compile(r"^ *```(\S*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
NOT_RUN = {"", "text", "sh", "cmake"}
PRELUDE = """
#include <cassert>
#include <collide/collide.hpp>
#include <iostream>
#include <string>
using namespace collide;
"""


class Block(NamedTuple):
    language: str
    code: str
    page: str
    line: int

    def located(self):
        """The code, under a line that makes C++ and Perl name the page in their errors."""
        return f'#line {self.line} "{self.page}"\n{self.code}'


def blocks_of(page):
    text = page.read_text()
    for match in FENCE.finditer(text):
        line = text.count("\n", 0, match.start(2)) + 1
        yield Block(match[1], textwrap.dedent(match[2]), str(page.relative_to(TOP)), line)


PAGES = sorted([*TOP.glob("README.md"), *TOP.glob("docs/**/*.md")])
BLOCKS = [block for page in PAGES for block in blocks_of(page)]
CPP = [block for block in BLOCKS if block.language == "cpp"]
PROGRAMS = [block for block in CPP if re.search(r"\bint main\(", block.code)]
STATEMENTS = [block for block in CPP if block not in PROGRAMS]


def each(blocks):
    return pytest.mark.parametrize("block", blocks, ids=lambda b: f"{b.page}:{b.line}")


def run(command, directory):
    environment = {**os.environ, "SDL_VIDEODRIVER": "dummy"}
    subprocess.run(command, cwd=directory, env=environment, check=True, timeout=300)


def compile_program(source, directory):
    compiler = shlex.split(os.environ.get("CXX", "c++"))
    includes = [f"-I{TOP}/libcollide/include", "-isystem", "/usr/include/eigen3"]
    (directory / "block.cpp").write_text(source)
    run(["ccache", *compiler, "-std=c++20", *includes, "-c", "block.cpp"], directory)
    run([*compiler, "block.o", os.environ["COLLIDE_LIBRARY"], "-o", "block"], directory)
    return directory / "block"


@pytest.fixture(scope="module")
def statements_program(tmp_path_factory):
    """One program for all the blocks of statements. Its argument says which to run."""
    functions = "".join(f"[]() -> int {{\n{b.located()}\nreturn 0; }},\n" for b in STATEMENTS)
    source = f"""{PRELUDE}
int (*const blocks[])() = {{\n{functions}}};
int main(int, char** argv) {{ return blocks[std::stoi(argv[1])](); }}
"""
    return compile_program(source, tmp_path_factory.mktemp("statements"))


def test_no_block_escapes_by_the_name_of_its_language():
    assert {block.language for block in BLOCKS} - NOT_RUN == {"cpp", "perl", "python"}


@each(STATEMENTS)
def test_cpp_statements(block, statements_program, tmp_path):
    run([statements_program, str(STATEMENTS.index(block))], tmp_path)


@each(PROGRAMS)
def test_cpp_program(block, tmp_path):
    run([compile_program(block.located(), tmp_path)], tmp_path)


@each([block for block in BLOCKS if block.language == "perl"])
def test_perl(block, tmp_path):
    (tmp_path / "block.pl").write_text(block.located())
    run(["perl", "-Mstrict", "-Mwarnings=FATAL,all", "block.pl"], tmp_path)


@each([block for block in BLOCKS if block.language == "python"])
def test_python(block, tmp_path):
    run([sys.executable, "-W", "error", "-c", "\n" * (block.line - 1) + block.code], tmp_path)
