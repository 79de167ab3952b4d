"""What the compiler says of an adapter."""
import re

from support.base import BUILD, SOURCE, CommandTest

COMPILER = re.search(r"CMAKE_CXX_COMPILER \"(.*)\"", next(BUILD.glob("CMakeFiles/*/CMakeCXXCompiler.cmake")).read_text())[1]
WRONG = {"consistent": "void consistent() const;", "perft": "std::uint64_t perft(int);", "undo": "bool undo(Command);",
         "batch play": "using Reference::play; void play(const std::vector<Command>&);", "hash": "int hash() const;",
         "captures": "int captures;", "attacks": "bool attacks(Square) const;", "inspect": "void inspect(Inspection&);",
         "null_move": "bool null_move();", "gives_check": "bool gives_check(Command);", "quiets": "int quiets() const;",
         "evasions": "void evasions() const;", "act": "void act(std::string_view, Inspection&);"}


class Adapters(CommandTest):
    def compile(self, members, expect):
        source = self.write("adapter.cpp", f"""#include <duckchess/implementation.hpp>
            #include <duckchess/reference.hpp>
            using namespace duckchess;
            struct Adapter : Reference {{ using Reference::Reference; {" ".join(members)} }};
            const Subject subject = make_subject<Adapter>("a");""")
        includes = [f"-I{folder}" for folder in SOURCE.glob("**/include") if "build" not in folder.relative_to(SOURCE).parts]
        self.run_command("-std=c++20", "-fsyntax-only", *includes, source, program=COMPILER, expect=expect)

    def test_a_member_with_the_wrong_signature_is_an_error_that_names_not_tested(self):
        self.compile(WRONG.values(), expect=1)
        for name in WRONG:
            self.assertRegex(self.errors, rf"error.*the adapter's {name} must be `.*not_tested\{{.?\"{name}")

    def test_it_compiles_once_it_is_named_there(self):
        names = ", ".join(f'"{name}"' for name in WRONG)
        self.compile([*WRONG.values(), f"static constexpr std::array not_tested{{{names}}};"], expect=0)
