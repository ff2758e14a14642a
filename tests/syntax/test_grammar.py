"""Our token source and driver agree with ANTLR's own lexer and runtime."""

import random

from antlr4 import CommonTokenStream, InputStream, PredictionMode

from sysy_compiler.diagnostics.diagnostic import Severity
from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.syntax.generated.SysYLexer import SysYLexer
from sysy_compiler.syntax.generated.SysYParser import SysYParser
from sysy_compiler.syntax.items import ItemParser
from sysy_compiler.syntax.steps import finish
from sysy_compiler.syntax.tokens import SPELLINGS, tokenise

PIECES = [
    *SPELLINGS.values(),
    *"0189xXeEpPfa_.\"'\\#&|^~?:@ \t\n\r\f\v\x1a；é😀\u3000",
    *["0x", "1e", "1.", "p+", "e-", "*/", "//", "<<", ">>", "\r\n", "0x.A"],
]
PROGRAM = """
const int n = 2 , t [ 2 ] = { 1 , { 2 } } ; float x ;
int f ( int a [ ] [ n ] , float y ) { int i = 0 ; ; { }
while ( i < n || ! y ) if ( a [ i ] [ 0 ] ) break ; else if ( y ) continue ; else i = - i * ( 1.5 + 2 ) ;
return f ( a , y ) ; } void g ( ) { putf ( "s" ) ; return ; }
"""


def test_the_token_source_equals_the_generated_lexer():
    rng = random.Random(1)
    numeric = [*"0189xXeEpPfa.+-", "0x"]
    for round_ in range(3_000):
        text = "".join(rng.choices(PIECES if round_ % 2 else numeric, k=rng.randrange(12)))
        theirs = [
            (each.type, each.start, each.stop + 1) for each in SysYLexer(InputStream(text)).getAllTokens()
        ]
        ours = tokenise(text, Dialect.BUAA)
        assert list(zip(ours.kinds, ours.starts, ours.ends, strict=True))[: len(ours)] == theirs, repr(text)


def antlr_accepts(text):
    parser = SysYParser(CommonTokenStream(SysYLexer(InputStream(text))))
    parser.removeErrorListeners()
    parser._interp.predictionMode = PredictionMode.SLL
    parser.program()
    return parser.getNumberOfSyntaxErrors() == 0


def test_we_reject_just_what_the_stock_runtime_rejects():
    rng = random.Random(2)
    verdicts = set()
    for _ in range(400):
        words = PROGRAM.split()
        at = rng.randrange(len(words))
        words[at : at + rng.randrange(3)] = rng.sample(words, rng.randrange(2))
        text = " ".join(words)
        found = [each for _, item in finish(ItemParser().update(text)) for each in item.diagnostics]
        codes = {each.rule.code for each in found if each.rule.severity is Severity.ERROR}
        accepted = antlr_accepts(text)
        # The grammar leaves assignment targets to the tree's builder.
        assert accepted == (codes <= {"invalid-assignment-target"}), (text, codes)
        verdicts.add(accepted)
    assert verdicts == {True, False}
