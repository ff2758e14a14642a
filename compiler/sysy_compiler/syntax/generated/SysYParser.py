# Generated from SysY.g4 by ANTLR 4.13.2
# encoding: utf-8
from antlr4 import *
from io import StringIO
import sys
if sys.version_info[1] > 5:
	from typing import TextIO
else:
	from typing.io import TextIO

def serializedATN():
    return [
        4,1,54,313,2,0,7,0,2,1,7,1,2,2,7,2,2,3,7,3,2,4,7,4,2,5,7,5,2,6,7,
        6,2,7,7,7,2,8,7,8,2,9,7,9,2,10,7,10,2,11,7,11,2,12,7,12,2,13,7,13,
        2,14,7,14,2,15,7,15,2,16,7,16,2,17,7,17,2,18,7,18,2,19,7,19,2,20,
        7,20,2,21,7,21,2,22,7,22,2,23,7,23,2,24,7,24,1,0,5,0,52,8,0,10,0,
        12,0,55,9,0,1,0,1,0,1,1,1,1,3,1,61,8,1,1,2,1,2,1,2,1,2,1,2,1,3,1,
        3,1,3,1,3,5,3,72,8,3,10,3,12,3,75,9,3,3,3,77,8,3,1,3,1,3,1,4,1,4,
        1,4,1,4,1,4,1,4,1,4,1,4,5,4,89,8,4,10,4,12,4,92,9,4,3,4,94,8,4,1,
        5,3,5,97,8,5,1,5,3,5,100,8,5,1,5,1,5,1,5,1,5,5,5,106,8,5,10,5,12,
        5,109,9,5,1,5,1,5,1,6,1,6,1,6,1,6,1,6,5,6,118,8,6,10,6,12,6,121,
        9,6,1,6,1,6,3,6,125,8,6,1,7,1,7,1,7,1,7,1,7,5,7,132,8,7,10,7,12,
        7,135,9,7,3,7,137,8,7,1,7,3,7,140,8,7,1,8,1,8,1,8,5,8,145,8,8,10,
        8,12,8,148,9,8,1,8,1,8,1,9,1,9,1,9,1,9,1,9,1,9,3,9,158,8,9,1,10,
        1,10,1,10,1,10,1,10,1,10,1,10,1,10,5,10,168,8,10,10,10,12,10,171,
        9,10,1,10,1,10,3,10,175,8,10,1,11,1,11,1,11,1,11,1,12,1,12,1,12,
        1,12,1,12,3,12,186,8,12,1,12,1,12,1,12,1,12,1,12,1,13,1,13,1,13,
        5,13,196,8,13,10,13,12,13,199,9,13,3,13,201,8,13,1,14,1,14,1,14,
        1,14,1,15,1,15,1,15,1,15,1,16,1,16,1,16,1,16,3,16,215,8,16,3,16,
        217,8,16,1,16,1,16,1,17,1,17,1,17,3,17,224,8,17,3,17,226,8,17,1,
        17,1,17,1,18,1,18,1,18,5,18,233,8,18,10,18,12,18,236,9,18,1,19,1,
        19,1,19,5,19,241,8,19,10,19,12,19,244,9,19,1,20,1,20,1,20,5,20,249,
        8,20,10,20,12,20,252,9,20,1,21,1,21,1,21,5,21,257,8,21,10,21,12,
        21,260,9,21,1,22,1,22,1,22,5,22,265,8,22,10,22,12,22,268,9,22,1,
        23,1,23,1,23,5,23,273,8,23,10,23,12,23,276,9,23,1,24,1,24,1,24,1,
        24,1,24,5,24,283,8,24,10,24,12,24,286,9,24,3,24,288,8,24,1,24,1,
        24,1,24,1,24,1,24,4,24,295,8,24,11,24,12,24,296,3,24,299,8,24,1,
        24,1,24,1,24,1,24,1,24,1,24,1,24,1,24,1,24,1,24,3,24,311,8,24,1,
        24,0,0,25,0,2,4,6,8,10,12,14,16,18,20,22,24,26,28,30,32,34,36,38,
        40,42,44,46,48,0,8,2,0,2,4,13,13,2,0,2,3,13,13,2,0,22,22,42,42,1,
        0,33,34,1,0,29,32,1,0,23,24,1,0,26,28,1,0,23,25,335,0,53,1,0,0,0,
        2,60,1,0,0,0,4,62,1,0,0,0,6,67,1,0,0,0,8,80,1,0,0,0,10,96,1,0,0,
        0,12,112,1,0,0,0,14,139,1,0,0,0,16,141,1,0,0,0,18,157,1,0,0,0,20,
        159,1,0,0,0,22,176,1,0,0,0,24,180,1,0,0,0,26,200,1,0,0,0,28,202,
        1,0,0,0,30,206,1,0,0,0,32,216,1,0,0,0,34,225,1,0,0,0,36,229,1,0,
        0,0,38,237,1,0,0,0,40,245,1,0,0,0,42,253,1,0,0,0,44,261,1,0,0,0,
        46,269,1,0,0,0,48,310,1,0,0,0,50,52,3,2,1,0,51,50,1,0,0,0,52,55,
        1,0,0,0,53,51,1,0,0,0,53,54,1,0,0,0,54,56,1,0,0,0,55,53,1,0,0,0,
        56,57,5,0,0,1,57,1,1,0,0,0,58,61,3,4,2,0,59,61,3,10,5,0,60,58,1,
        0,0,0,60,59,1,0,0,0,61,3,1,0,0,0,62,63,7,0,0,0,63,64,5,37,0,0,64,
        65,3,6,3,0,65,66,3,16,8,0,66,5,1,0,0,0,67,76,5,14,0,0,68,73,3,8,
        4,0,69,70,5,20,0,0,70,72,3,8,4,0,71,69,1,0,0,0,72,75,1,0,0,0,73,
        71,1,0,0,0,73,74,1,0,0,0,74,77,1,0,0,0,75,73,1,0,0,0,76,68,1,0,0,
        0,76,77,1,0,0,0,77,78,1,0,0,0,78,79,5,15,0,0,79,7,1,0,0,0,80,81,
        7,1,0,0,81,93,5,37,0,0,82,83,5,16,0,0,83,90,5,17,0,0,84,85,5,16,
        0,0,85,86,3,36,18,0,86,87,5,17,0,0,87,89,1,0,0,0,88,84,1,0,0,0,89,
        92,1,0,0,0,90,88,1,0,0,0,90,91,1,0,0,0,91,94,1,0,0,0,92,90,1,0,0,
        0,93,82,1,0,0,0,93,94,1,0,0,0,94,9,1,0,0,0,95,97,5,12,0,0,96,95,
        1,0,0,0,96,97,1,0,0,0,97,99,1,0,0,0,98,100,5,1,0,0,99,98,1,0,0,0,
        99,100,1,0,0,0,100,101,1,0,0,0,101,102,7,1,0,0,102,107,3,12,6,0,
        103,104,5,20,0,0,104,106,3,12,6,0,105,103,1,0,0,0,106,109,1,0,0,
        0,107,105,1,0,0,0,107,108,1,0,0,0,108,110,1,0,0,0,109,107,1,0,0,
        0,110,111,5,21,0,0,111,11,1,0,0,0,112,119,5,37,0,0,113,114,5,16,
        0,0,114,115,3,36,18,0,115,116,5,17,0,0,116,118,1,0,0,0,117,113,1,
        0,0,0,118,121,1,0,0,0,119,117,1,0,0,0,119,120,1,0,0,0,120,124,1,
        0,0,0,121,119,1,0,0,0,122,123,5,22,0,0,123,125,3,14,7,0,124,122,
        1,0,0,0,124,125,1,0,0,0,125,13,1,0,0,0,126,140,3,36,18,0,127,136,
        5,18,0,0,128,133,3,14,7,0,129,130,5,20,0,0,130,132,3,14,7,0,131,
        129,1,0,0,0,132,135,1,0,0,0,133,131,1,0,0,0,133,134,1,0,0,0,134,
        137,1,0,0,0,135,133,1,0,0,0,136,128,1,0,0,0,136,137,1,0,0,0,137,
        138,1,0,0,0,138,140,5,19,0,0,139,126,1,0,0,0,139,127,1,0,0,0,140,
        15,1,0,0,0,141,146,5,18,0,0,142,145,3,10,5,0,143,145,3,18,9,0,144,
        142,1,0,0,0,144,143,1,0,0,0,145,148,1,0,0,0,146,144,1,0,0,0,146,
        147,1,0,0,0,147,149,1,0,0,0,148,146,1,0,0,0,149,150,5,19,0,0,150,
        17,1,0,0,0,151,158,3,16,8,0,152,158,3,20,10,0,153,158,3,22,11,0,
        154,158,3,24,12,0,155,158,3,32,16,0,156,158,3,34,17,0,157,151,1,
        0,0,0,157,152,1,0,0,0,157,153,1,0,0,0,157,154,1,0,0,0,157,155,1,
        0,0,0,157,156,1,0,0,0,158,19,1,0,0,0,159,160,5,5,0,0,160,161,3,30,
        15,0,161,169,3,18,9,0,162,163,5,6,0,0,163,164,5,5,0,0,164,165,3,
        30,15,0,165,166,3,18,9,0,166,168,1,0,0,0,167,162,1,0,0,0,168,171,
        1,0,0,0,169,167,1,0,0,0,169,170,1,0,0,0,170,174,1,0,0,0,171,169,
        1,0,0,0,172,173,5,6,0,0,173,175,3,18,9,0,174,172,1,0,0,0,174,175,
        1,0,0,0,175,21,1,0,0,0,176,177,5,7,0,0,177,178,3,30,15,0,178,179,
        3,18,9,0,179,23,1,0,0,0,180,181,5,11,0,0,181,182,5,14,0,0,182,183,
        3,26,13,0,183,185,5,21,0,0,184,186,3,36,18,0,185,184,1,0,0,0,185,
        186,1,0,0,0,186,187,1,0,0,0,187,188,5,21,0,0,188,189,3,26,13,0,189,
        190,5,15,0,0,190,191,3,18,9,0,191,25,1,0,0,0,192,197,3,28,14,0,193,
        194,5,20,0,0,194,196,3,28,14,0,195,193,1,0,0,0,196,199,1,0,0,0,197,
        195,1,0,0,0,197,198,1,0,0,0,198,201,1,0,0,0,199,197,1,0,0,0,200,
        192,1,0,0,0,200,201,1,0,0,0,201,27,1,0,0,0,202,203,3,36,18,0,203,
        204,7,2,0,0,204,205,3,36,18,0,205,29,1,0,0,0,206,207,5,14,0,0,207,
        208,3,36,18,0,208,209,5,15,0,0,209,31,1,0,0,0,210,217,5,8,0,0,211,
        217,5,9,0,0,212,214,5,10,0,0,213,215,3,36,18,0,214,213,1,0,0,0,214,
        215,1,0,0,0,215,217,1,0,0,0,216,210,1,0,0,0,216,211,1,0,0,0,216,
        212,1,0,0,0,217,218,1,0,0,0,218,219,5,21,0,0,219,33,1,0,0,0,220,
        223,3,36,18,0,221,222,7,2,0,0,222,224,3,36,18,0,223,221,1,0,0,0,
        223,224,1,0,0,0,224,226,1,0,0,0,225,220,1,0,0,0,225,226,1,0,0,0,
        226,227,1,0,0,0,227,228,5,21,0,0,228,35,1,0,0,0,229,234,3,38,19,
        0,230,231,5,36,0,0,231,233,3,38,19,0,232,230,1,0,0,0,233,236,1,0,
        0,0,234,232,1,0,0,0,234,235,1,0,0,0,235,37,1,0,0,0,236,234,1,0,0,
        0,237,242,3,40,20,0,238,239,5,35,0,0,239,241,3,40,20,0,240,238,1,
        0,0,0,241,244,1,0,0,0,242,240,1,0,0,0,242,243,1,0,0,0,243,39,1,0,
        0,0,244,242,1,0,0,0,245,250,3,42,21,0,246,247,7,3,0,0,247,249,3,
        42,21,0,248,246,1,0,0,0,249,252,1,0,0,0,250,248,1,0,0,0,250,251,
        1,0,0,0,251,41,1,0,0,0,252,250,1,0,0,0,253,258,3,44,22,0,254,255,
        7,4,0,0,255,257,3,44,22,0,256,254,1,0,0,0,257,260,1,0,0,0,258,256,
        1,0,0,0,258,259,1,0,0,0,259,43,1,0,0,0,260,258,1,0,0,0,261,266,3,
        46,23,0,262,263,7,5,0,0,263,265,3,46,23,0,264,262,1,0,0,0,265,268,
        1,0,0,0,266,264,1,0,0,0,266,267,1,0,0,0,267,45,1,0,0,0,268,266,1,
        0,0,0,269,274,3,48,24,0,270,271,7,6,0,0,271,273,3,48,24,0,272,270,
        1,0,0,0,273,276,1,0,0,0,274,272,1,0,0,0,274,275,1,0,0,0,275,47,1,
        0,0,0,276,274,1,0,0,0,277,298,5,37,0,0,278,287,5,14,0,0,279,284,
        3,36,18,0,280,281,5,20,0,0,281,283,3,36,18,0,282,280,1,0,0,0,283,
        286,1,0,0,0,284,282,1,0,0,0,284,285,1,0,0,0,285,288,1,0,0,0,286,
        284,1,0,0,0,287,279,1,0,0,0,287,288,1,0,0,0,288,289,1,0,0,0,289,
        299,5,15,0,0,290,291,5,16,0,0,291,292,3,36,18,0,292,293,5,17,0,0,
        293,295,1,0,0,0,294,290,1,0,0,0,295,296,1,0,0,0,296,294,1,0,0,0,
        296,297,1,0,0,0,297,299,1,0,0,0,298,278,1,0,0,0,298,294,1,0,0,0,
        298,299,1,0,0,0,299,311,1,0,0,0,300,311,5,38,0,0,301,311,5,39,0,
        0,302,311,5,40,0,0,303,311,5,41,0,0,304,305,5,14,0,0,305,306,3,36,
        18,0,306,307,5,15,0,0,307,311,1,0,0,0,308,309,7,7,0,0,309,311,3,
        48,24,0,310,277,1,0,0,0,310,300,1,0,0,0,310,301,1,0,0,0,310,302,
        1,0,0,0,310,303,1,0,0,0,310,304,1,0,0,0,310,308,1,0,0,0,311,49,1,
        0,0,0,37,53,60,73,76,90,93,96,99,107,119,124,133,136,139,144,146,
        157,169,174,185,197,200,214,216,223,225,234,242,250,258,266,274,
        284,287,296,298,310
    ]

class SysYParser ( Parser ):

    grammarFileName = "SysY.g4"

    atn = ATNDeserializer().deserialize(serializedATN())

    decisionsToDFA = [ DFA(ds, i) for i, ds in enumerate(atn.decisionToState) ]

    sharedContextCache = PredictionContextCache()

    literalNames = [ "<INVALID>", "'const'", "'int'", "'float'", "'void'", 
                     "'if'", "'else'", "'while'", "'break'", "'continue'", 
                     "'return'", "'for'", "'static'", "'char'", "'('", "')'", 
                     "'['", "']'", "'{'", "'}'", "','", "';'", "'='", "'+'", 
                     "'-'", "'!'", "'*'", "'/'", "'%'", "'<'", "'<='", "'>'", 
                     "'>='", "'=='", "'!='", "'&&'", "'||'", "<INVALID>", 
                     "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                     "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                     "<INVALID>", "'?'", "':'", "<INVALID>", "<INVALID>", 
                     "<INVALID>", "'/*'" ]

    symbolicNames = [ "<INVALID>", "CONST", "INT", "FLOAT", "VOID", "IF", 
                      "ELSE", "WHILE", "BREAK", "CONTINUE", "RETURN", "FOR", 
                      "STATIC", "CHAR", "OPEN_PAREN", "CLOSE_PAREN", "OPEN_BRACKET", 
                      "CLOSE_BRACKET", "OPEN_BRACE", "CLOSE_BRACE", "COMMA", 
                      "SEMICOLON", "ASSIGN", "PLUS", "MINUS", "NOT", "TIMES", 
                      "DIVIDE", "MODULO", "LESS", "LESS_EQUAL", "MORE_THAN", 
                      "MORE_EQUAL", "EQUAL", "NOT_EQUAL", "AND", "OR", "NAME", 
                      "INT_LITERAL", "FLOAT_LITERAL", "CHARACTER", "STRING", 
                      "COMPOUND_ASSIGN", "SPACE", "LINE_COMMENT", "BLOCK_COMMENT", 
                      "BIT_OPERATOR", "QUESTION", "COLON", "MEMBER", "BAD_NUMBER", 
                      "UNCLOSED_STRING", "UNCLOSED_COMMENT", "DIRECTIVE", 
                      "STRAY" ]

    RULE_program = 0
    RULE_item = 1
    RULE_functionDefinition = 2
    RULE_parameters = 3
    RULE_parameter = 4
    RULE_declaration = 5
    RULE_declarator = 6
    RULE_initialiser = 7
    RULE_block = 8
    RULE_statement = 9
    RULE_ifStatement = 10
    RULE_whileStatement = 11
    RULE_forStatement = 12
    RULE_assignments = 13
    RULE_assignment = 14
    RULE_condition = 15
    RULE_jump = 16
    RULE_simpleStatement = 17
    RULE_expression = 18
    RULE_conjunction = 19
    RULE_equality = 20
    RULE_comparison = 21
    RULE_addition = 22
    RULE_product = 23
    RULE_operand = 24

    ruleNames =  [ "program", "item", "functionDefinition", "parameters", 
                   "parameter", "declaration", "declarator", "initialiser", 
                   "block", "statement", "ifStatement", "whileStatement", 
                   "forStatement", "assignments", "assignment", "condition", 
                   "jump", "simpleStatement", "expression", "conjunction", 
                   "equality", "comparison", "addition", "product", "operand" ]

    EOF = Token.EOF
    CONST=1
    INT=2
    FLOAT=3
    VOID=4
    IF=5
    ELSE=6
    WHILE=7
    BREAK=8
    CONTINUE=9
    RETURN=10
    FOR=11
    STATIC=12
    CHAR=13
    OPEN_PAREN=14
    CLOSE_PAREN=15
    OPEN_BRACKET=16
    CLOSE_BRACKET=17
    OPEN_BRACE=18
    CLOSE_BRACE=19
    COMMA=20
    SEMICOLON=21
    ASSIGN=22
    PLUS=23
    MINUS=24
    NOT=25
    TIMES=26
    DIVIDE=27
    MODULO=28
    LESS=29
    LESS_EQUAL=30
    MORE_THAN=31
    MORE_EQUAL=32
    EQUAL=33
    NOT_EQUAL=34
    AND=35
    OR=36
    NAME=37
    INT_LITERAL=38
    FLOAT_LITERAL=39
    CHARACTER=40
    STRING=41
    COMPOUND_ASSIGN=42
    SPACE=43
    LINE_COMMENT=44
    BLOCK_COMMENT=45
    BIT_OPERATOR=46
    QUESTION=47
    COLON=48
    MEMBER=49
    BAD_NUMBER=50
    UNCLOSED_STRING=51
    UNCLOSED_COMMENT=52
    DIRECTIVE=53
    STRAY=54

    def __init__(self, input:TokenStream, output:TextIO = sys.stdout):
        super().__init__(input, output)
        self.checkVersion("4.13.2")
        self._interp = ParserATNSimulator(self, self.atn, self.decisionsToDFA, self.sharedContextCache)
        self._predicates = None




    class ProgramContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def EOF(self):
            return self.getToken(SysYParser.EOF, 0)

        def item(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(SysYParser.ItemContext)
            else:
                return self.getTypedRuleContext(SysYParser.ItemContext,i)


        def getRuleIndex(self):
            return SysYParser.RULE_program




    def program(self):

        localctx = SysYParser.ProgramContext(self, self._ctx, self.state)
        self.enterRule(localctx, 0, self.RULE_program)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 53
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while (((_la) & ~0x3f) == 0 and ((1 << _la) & 12318) != 0):
                self.state = 50
                self.item()
                self.state = 55
                self._errHandler.sync(self)
                _la = self._input.LA(1)

            self.state = 56
            self.match(SysYParser.EOF)
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class ItemContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def functionDefinition(self):
            return self.getTypedRuleContext(SysYParser.FunctionDefinitionContext,0)


        def declaration(self):
            return self.getTypedRuleContext(SysYParser.DeclarationContext,0)


        def getRuleIndex(self):
            return SysYParser.RULE_item




    def item(self):

        localctx = SysYParser.ItemContext(self, self._ctx, self.state)
        self.enterRule(localctx, 2, self.RULE_item)
        try:
            self.state = 60
            self._errHandler.sync(self)
            la_ = self._interp.adaptivePredict(self._input,1,self._ctx)
            if la_ == 1:
                self.enterOuterAlt(localctx, 1)
                self.state = 58
                self.functionDefinition()
                pass

            elif la_ == 2:
                self.enterOuterAlt(localctx, 2)
                self.state = 59
                self.declaration()
                pass


        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class FunctionDefinitionContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def NAME(self):
            return self.getToken(SysYParser.NAME, 0)

        def parameters(self):
            return self.getTypedRuleContext(SysYParser.ParametersContext,0)


        def block(self):
            return self.getTypedRuleContext(SysYParser.BlockContext,0)


        def VOID(self):
            return self.getToken(SysYParser.VOID, 0)

        def INT(self):
            return self.getToken(SysYParser.INT, 0)

        def FLOAT(self):
            return self.getToken(SysYParser.FLOAT, 0)

        def CHAR(self):
            return self.getToken(SysYParser.CHAR, 0)

        def getRuleIndex(self):
            return SysYParser.RULE_functionDefinition




    def functionDefinition(self):

        localctx = SysYParser.FunctionDefinitionContext(self, self._ctx, self.state)
        self.enterRule(localctx, 4, self.RULE_functionDefinition)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 62
            _la = self._input.LA(1)
            if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 8220) != 0)):
                self._errHandler.recoverInline(self)
            else:
                self._errHandler.reportMatch(self)
                self.consume()
            self.state = 63
            self.match(SysYParser.NAME)
            self.state = 64
            self.parameters()
            self.state = 65
            self.block()
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class ParametersContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def OPEN_PAREN(self):
            return self.getToken(SysYParser.OPEN_PAREN, 0)

        def CLOSE_PAREN(self):
            return self.getToken(SysYParser.CLOSE_PAREN, 0)

        def parameter(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(SysYParser.ParameterContext)
            else:
                return self.getTypedRuleContext(SysYParser.ParameterContext,i)


        def COMMA(self, i:int=None):
            if i is None:
                return self.getTokens(SysYParser.COMMA)
            else:
                return self.getToken(SysYParser.COMMA, i)

        def getRuleIndex(self):
            return SysYParser.RULE_parameters




    def parameters(self):

        localctx = SysYParser.ParametersContext(self, self._ctx, self.state)
        self.enterRule(localctx, 6, self.RULE_parameters)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 67
            self.match(SysYParser.OPEN_PAREN)
            self.state = 76
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if (((_la) & ~0x3f) == 0 and ((1 << _la) & 8204) != 0):
                self.state = 68
                self.parameter()
                self.state = 73
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                while _la==20:
                    self.state = 69
                    self.match(SysYParser.COMMA)
                    self.state = 70
                    self.parameter()
                    self.state = 75
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)



            self.state = 78
            self.match(SysYParser.CLOSE_PAREN)
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class ParameterContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def NAME(self):
            return self.getToken(SysYParser.NAME, 0)

        def INT(self):
            return self.getToken(SysYParser.INT, 0)

        def FLOAT(self):
            return self.getToken(SysYParser.FLOAT, 0)

        def CHAR(self):
            return self.getToken(SysYParser.CHAR, 0)

        def OPEN_BRACKET(self, i:int=None):
            if i is None:
                return self.getTokens(SysYParser.OPEN_BRACKET)
            else:
                return self.getToken(SysYParser.OPEN_BRACKET, i)

        def CLOSE_BRACKET(self, i:int=None):
            if i is None:
                return self.getTokens(SysYParser.CLOSE_BRACKET)
            else:
                return self.getToken(SysYParser.CLOSE_BRACKET, i)

        def expression(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(SysYParser.ExpressionContext)
            else:
                return self.getTypedRuleContext(SysYParser.ExpressionContext,i)


        def getRuleIndex(self):
            return SysYParser.RULE_parameter




    def parameter(self):

        localctx = SysYParser.ParameterContext(self, self._ctx, self.state)
        self.enterRule(localctx, 8, self.RULE_parameter)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 80
            _la = self._input.LA(1)
            if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 8204) != 0)):
                self._errHandler.recoverInline(self)
            else:
                self._errHandler.reportMatch(self)
                self.consume()
            self.state = 81
            self.match(SysYParser.NAME)
            self.state = 93
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if _la==16:
                self.state = 82
                self.match(SysYParser.OPEN_BRACKET)
                self.state = 83
                self.match(SysYParser.CLOSE_BRACKET)
                self.state = 90
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                while _la==16:
                    self.state = 84
                    self.match(SysYParser.OPEN_BRACKET)
                    self.state = 85
                    self.expression()
                    self.state = 86
                    self.match(SysYParser.CLOSE_BRACKET)
                    self.state = 92
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)



        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class DeclarationContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def declarator(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(SysYParser.DeclaratorContext)
            else:
                return self.getTypedRuleContext(SysYParser.DeclaratorContext,i)


        def SEMICOLON(self):
            return self.getToken(SysYParser.SEMICOLON, 0)

        def INT(self):
            return self.getToken(SysYParser.INT, 0)

        def FLOAT(self):
            return self.getToken(SysYParser.FLOAT, 0)

        def CHAR(self):
            return self.getToken(SysYParser.CHAR, 0)

        def STATIC(self):
            return self.getToken(SysYParser.STATIC, 0)

        def CONST(self):
            return self.getToken(SysYParser.CONST, 0)

        def COMMA(self, i:int=None):
            if i is None:
                return self.getTokens(SysYParser.COMMA)
            else:
                return self.getToken(SysYParser.COMMA, i)

        def getRuleIndex(self):
            return SysYParser.RULE_declaration




    def declaration(self):

        localctx = SysYParser.DeclarationContext(self, self._ctx, self.state)
        self.enterRule(localctx, 10, self.RULE_declaration)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 96
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if _la==12:
                self.state = 95
                self.match(SysYParser.STATIC)


            self.state = 99
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if _la==1:
                self.state = 98
                self.match(SysYParser.CONST)


            self.state = 101
            _la = self._input.LA(1)
            if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 8204) != 0)):
                self._errHandler.recoverInline(self)
            else:
                self._errHandler.reportMatch(self)
                self.consume()
            self.state = 102
            self.declarator()
            self.state = 107
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while _la==20:
                self.state = 103
                self.match(SysYParser.COMMA)
                self.state = 104
                self.declarator()
                self.state = 109
                self._errHandler.sync(self)
                _la = self._input.LA(1)

            self.state = 110
            self.match(SysYParser.SEMICOLON)
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class DeclaratorContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def NAME(self):
            return self.getToken(SysYParser.NAME, 0)

        def OPEN_BRACKET(self, i:int=None):
            if i is None:
                return self.getTokens(SysYParser.OPEN_BRACKET)
            else:
                return self.getToken(SysYParser.OPEN_BRACKET, i)

        def expression(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(SysYParser.ExpressionContext)
            else:
                return self.getTypedRuleContext(SysYParser.ExpressionContext,i)


        def CLOSE_BRACKET(self, i:int=None):
            if i is None:
                return self.getTokens(SysYParser.CLOSE_BRACKET)
            else:
                return self.getToken(SysYParser.CLOSE_BRACKET, i)

        def ASSIGN(self):
            return self.getToken(SysYParser.ASSIGN, 0)

        def initialiser(self):
            return self.getTypedRuleContext(SysYParser.InitialiserContext,0)


        def getRuleIndex(self):
            return SysYParser.RULE_declarator




    def declarator(self):

        localctx = SysYParser.DeclaratorContext(self, self._ctx, self.state)
        self.enterRule(localctx, 12, self.RULE_declarator)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 112
            self.match(SysYParser.NAME)
            self.state = 119
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while _la==16:
                self.state = 113
                self.match(SysYParser.OPEN_BRACKET)
                self.state = 114
                self.expression()
                self.state = 115
                self.match(SysYParser.CLOSE_BRACKET)
                self.state = 121
                self._errHandler.sync(self)
                _la = self._input.LA(1)

            self.state = 124
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if _la==22:
                self.state = 122
                self.match(SysYParser.ASSIGN)
                self.state = 123
                self.initialiser()


        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class InitialiserContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def expression(self):
            return self.getTypedRuleContext(SysYParser.ExpressionContext,0)


        def OPEN_BRACE(self):
            return self.getToken(SysYParser.OPEN_BRACE, 0)

        def CLOSE_BRACE(self):
            return self.getToken(SysYParser.CLOSE_BRACE, 0)

        def initialiser(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(SysYParser.InitialiserContext)
            else:
                return self.getTypedRuleContext(SysYParser.InitialiserContext,i)


        def COMMA(self, i:int=None):
            if i is None:
                return self.getTokens(SysYParser.COMMA)
            else:
                return self.getToken(SysYParser.COMMA, i)

        def getRuleIndex(self):
            return SysYParser.RULE_initialiser




    def initialiser(self):

        localctx = SysYParser.InitialiserContext(self, self._ctx, self.state)
        self.enterRule(localctx, 14, self.RULE_initialiser)
        self._la = 0 # Token type
        try:
            self.state = 139
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [14, 23, 24, 25, 37, 38, 39, 40, 41]:
                self.enterOuterAlt(localctx, 1)
                self.state = 126
                self.expression()
                pass
            elif token in [18]:
                self.enterOuterAlt(localctx, 2)
                self.state = 127
                self.match(SysYParser.OPEN_BRACE)
                self.state = 136
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if (((_la) & ~0x3f) == 0 and ((1 << _la) & 4260666556416) != 0):
                    self.state = 128
                    self.initialiser()
                    self.state = 133
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)
                    while _la==20:
                        self.state = 129
                        self.match(SysYParser.COMMA)
                        self.state = 130
                        self.initialiser()
                        self.state = 135
                        self._errHandler.sync(self)
                        _la = self._input.LA(1)



                self.state = 138
                self.match(SysYParser.CLOSE_BRACE)
                pass
            else:
                raise NoViableAltException(self)

        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class BlockContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def OPEN_BRACE(self):
            return self.getToken(SysYParser.OPEN_BRACE, 0)

        def CLOSE_BRACE(self):
            return self.getToken(SysYParser.CLOSE_BRACE, 0)

        def declaration(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(SysYParser.DeclarationContext)
            else:
                return self.getTypedRuleContext(SysYParser.DeclarationContext,i)


        def statement(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(SysYParser.StatementContext)
            else:
                return self.getTypedRuleContext(SysYParser.StatementContext,i)


        def getRuleIndex(self):
            return SysYParser.RULE_block




    def block(self):

        localctx = SysYParser.BlockContext(self, self._ctx, self.state)
        self.enterRule(localctx, 16, self.RULE_block)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 141
            self.match(SysYParser.OPEN_BRACE)
            self.state = 146
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while (((_la) & ~0x3f) == 0 and ((1 << _la) & 4260668669870) != 0):
                self.state = 144
                self._errHandler.sync(self)
                token = self._input.LA(1)
                if token in [1, 2, 3, 12, 13]:
                    self.state = 142
                    self.declaration()
                    pass
                elif token in [5, 7, 8, 9, 10, 11, 14, 18, 21, 23, 24, 25, 37, 38, 39, 40, 41]:
                    self.state = 143
                    self.statement()
                    pass
                else:
                    raise NoViableAltException(self)

                self.state = 148
                self._errHandler.sync(self)
                _la = self._input.LA(1)

            self.state = 149
            self.match(SysYParser.CLOSE_BRACE)
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class StatementContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def block(self):
            return self.getTypedRuleContext(SysYParser.BlockContext,0)


        def ifStatement(self):
            return self.getTypedRuleContext(SysYParser.IfStatementContext,0)


        def whileStatement(self):
            return self.getTypedRuleContext(SysYParser.WhileStatementContext,0)


        def forStatement(self):
            return self.getTypedRuleContext(SysYParser.ForStatementContext,0)


        def jump(self):
            return self.getTypedRuleContext(SysYParser.JumpContext,0)


        def simpleStatement(self):
            return self.getTypedRuleContext(SysYParser.SimpleStatementContext,0)


        def getRuleIndex(self):
            return SysYParser.RULE_statement




    def statement(self):

        localctx = SysYParser.StatementContext(self, self._ctx, self.state)
        self.enterRule(localctx, 18, self.RULE_statement)
        try:
            self.state = 157
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [18]:
                self.enterOuterAlt(localctx, 1)
                self.state = 151
                self.block()
                pass
            elif token in [5]:
                self.enterOuterAlt(localctx, 2)
                self.state = 152
                self.ifStatement()
                pass
            elif token in [7]:
                self.enterOuterAlt(localctx, 3)
                self.state = 153
                self.whileStatement()
                pass
            elif token in [11]:
                self.enterOuterAlt(localctx, 4)
                self.state = 154
                self.forStatement()
                pass
            elif token in [8, 9, 10]:
                self.enterOuterAlt(localctx, 5)
                self.state = 155
                self.jump()
                pass
            elif token in [14, 21, 23, 24, 25, 37, 38, 39, 40, 41]:
                self.enterOuterAlt(localctx, 6)
                self.state = 156
                self.simpleStatement()
                pass
            else:
                raise NoViableAltException(self)

        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class IfStatementContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def IF(self, i:int=None):
            if i is None:
                return self.getTokens(SysYParser.IF)
            else:
                return self.getToken(SysYParser.IF, i)

        def condition(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(SysYParser.ConditionContext)
            else:
                return self.getTypedRuleContext(SysYParser.ConditionContext,i)


        def statement(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(SysYParser.StatementContext)
            else:
                return self.getTypedRuleContext(SysYParser.StatementContext,i)


        def ELSE(self, i:int=None):
            if i is None:
                return self.getTokens(SysYParser.ELSE)
            else:
                return self.getToken(SysYParser.ELSE, i)

        def getRuleIndex(self):
            return SysYParser.RULE_ifStatement




    def ifStatement(self):

        localctx = SysYParser.IfStatementContext(self, self._ctx, self.state)
        self.enterRule(localctx, 20, self.RULE_ifStatement)
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 159
            self.match(SysYParser.IF)
            self.state = 160
            self.condition()
            self.state = 161
            self.statement()
            self.state = 169
            self._errHandler.sync(self)
            _alt = self._interp.adaptivePredict(self._input,17,self._ctx)
            while _alt!=2 and _alt!=ATN.INVALID_ALT_NUMBER:
                if _alt==1:
                    self.state = 162
                    self.match(SysYParser.ELSE)
                    self.state = 163
                    self.match(SysYParser.IF)
                    self.state = 164
                    self.condition()
                    self.state = 165
                    self.statement() 
                self.state = 171
                self._errHandler.sync(self)
                _alt = self._interp.adaptivePredict(self._input,17,self._ctx)

            self.state = 174
            self._errHandler.sync(self)
            la_ = self._interp.adaptivePredict(self._input,18,self._ctx)
            if la_ == 1:
                self.state = 172
                self.match(SysYParser.ELSE)
                self.state = 173
                self.statement()


        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class WhileStatementContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def WHILE(self):
            return self.getToken(SysYParser.WHILE, 0)

        def condition(self):
            return self.getTypedRuleContext(SysYParser.ConditionContext,0)


        def statement(self):
            return self.getTypedRuleContext(SysYParser.StatementContext,0)


        def getRuleIndex(self):
            return SysYParser.RULE_whileStatement




    def whileStatement(self):

        localctx = SysYParser.WhileStatementContext(self, self._ctx, self.state)
        self.enterRule(localctx, 22, self.RULE_whileStatement)
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 176
            self.match(SysYParser.WHILE)
            self.state = 177
            self.condition()
            self.state = 178
            self.statement()
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class ForStatementContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def FOR(self):
            return self.getToken(SysYParser.FOR, 0)

        def OPEN_PAREN(self):
            return self.getToken(SysYParser.OPEN_PAREN, 0)

        def assignments(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(SysYParser.AssignmentsContext)
            else:
                return self.getTypedRuleContext(SysYParser.AssignmentsContext,i)


        def SEMICOLON(self, i:int=None):
            if i is None:
                return self.getTokens(SysYParser.SEMICOLON)
            else:
                return self.getToken(SysYParser.SEMICOLON, i)

        def CLOSE_PAREN(self):
            return self.getToken(SysYParser.CLOSE_PAREN, 0)

        def statement(self):
            return self.getTypedRuleContext(SysYParser.StatementContext,0)


        def expression(self):
            return self.getTypedRuleContext(SysYParser.ExpressionContext,0)


        def getRuleIndex(self):
            return SysYParser.RULE_forStatement




    def forStatement(self):

        localctx = SysYParser.ForStatementContext(self, self._ctx, self.state)
        self.enterRule(localctx, 24, self.RULE_forStatement)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 180
            self.match(SysYParser.FOR)
            self.state = 181
            self.match(SysYParser.OPEN_PAREN)
            self.state = 182
            self.assignments()
            self.state = 183
            self.match(SysYParser.SEMICOLON)
            self.state = 185
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if (((_la) & ~0x3f) == 0 and ((1 << _la) & 4260666294272) != 0):
                self.state = 184
                self.expression()


            self.state = 187
            self.match(SysYParser.SEMICOLON)
            self.state = 188
            self.assignments()
            self.state = 189
            self.match(SysYParser.CLOSE_PAREN)
            self.state = 190
            self.statement()
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class AssignmentsContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def assignment(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(SysYParser.AssignmentContext)
            else:
                return self.getTypedRuleContext(SysYParser.AssignmentContext,i)


        def COMMA(self, i:int=None):
            if i is None:
                return self.getTokens(SysYParser.COMMA)
            else:
                return self.getToken(SysYParser.COMMA, i)

        def getRuleIndex(self):
            return SysYParser.RULE_assignments




    def assignments(self):

        localctx = SysYParser.AssignmentsContext(self, self._ctx, self.state)
        self.enterRule(localctx, 26, self.RULE_assignments)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 200
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if (((_la) & ~0x3f) == 0 and ((1 << _la) & 4260666294272) != 0):
                self.state = 192
                self.assignment()
                self.state = 197
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                while _la==20:
                    self.state = 193
                    self.match(SysYParser.COMMA)
                    self.state = 194
                    self.assignment()
                    self.state = 199
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)



        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class AssignmentContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def expression(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(SysYParser.ExpressionContext)
            else:
                return self.getTypedRuleContext(SysYParser.ExpressionContext,i)


        def ASSIGN(self):
            return self.getToken(SysYParser.ASSIGN, 0)

        def COMPOUND_ASSIGN(self):
            return self.getToken(SysYParser.COMPOUND_ASSIGN, 0)

        def getRuleIndex(self):
            return SysYParser.RULE_assignment




    def assignment(self):

        localctx = SysYParser.AssignmentContext(self, self._ctx, self.state)
        self.enterRule(localctx, 28, self.RULE_assignment)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 202
            self.expression()
            self.state = 203
            _la = self._input.LA(1)
            if not(_la==22 or _la==42):
                self._errHandler.recoverInline(self)
            else:
                self._errHandler.reportMatch(self)
                self.consume()
            self.state = 204
            self.expression()
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class ConditionContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def OPEN_PAREN(self):
            return self.getToken(SysYParser.OPEN_PAREN, 0)

        def expression(self):
            return self.getTypedRuleContext(SysYParser.ExpressionContext,0)


        def CLOSE_PAREN(self):
            return self.getToken(SysYParser.CLOSE_PAREN, 0)

        def getRuleIndex(self):
            return SysYParser.RULE_condition




    def condition(self):

        localctx = SysYParser.ConditionContext(self, self._ctx, self.state)
        self.enterRule(localctx, 30, self.RULE_condition)
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 206
            self.match(SysYParser.OPEN_PAREN)
            self.state = 207
            self.expression()
            self.state = 208
            self.match(SysYParser.CLOSE_PAREN)
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class JumpContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def SEMICOLON(self):
            return self.getToken(SysYParser.SEMICOLON, 0)

        def BREAK(self):
            return self.getToken(SysYParser.BREAK, 0)

        def CONTINUE(self):
            return self.getToken(SysYParser.CONTINUE, 0)

        def RETURN(self):
            return self.getToken(SysYParser.RETURN, 0)

        def expression(self):
            return self.getTypedRuleContext(SysYParser.ExpressionContext,0)


        def getRuleIndex(self):
            return SysYParser.RULE_jump




    def jump(self):

        localctx = SysYParser.JumpContext(self, self._ctx, self.state)
        self.enterRule(localctx, 32, self.RULE_jump)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 216
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [8]:
                self.state = 210
                self.match(SysYParser.BREAK)
                pass
            elif token in [9]:
                self.state = 211
                self.match(SysYParser.CONTINUE)
                pass
            elif token in [10]:
                self.state = 212
                self.match(SysYParser.RETURN)
                self.state = 214
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if (((_la) & ~0x3f) == 0 and ((1 << _la) & 4260666294272) != 0):
                    self.state = 213
                    self.expression()


                pass
            else:
                raise NoViableAltException(self)

            self.state = 218
            self.match(SysYParser.SEMICOLON)
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class SimpleStatementContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def SEMICOLON(self):
            return self.getToken(SysYParser.SEMICOLON, 0)

        def expression(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(SysYParser.ExpressionContext)
            else:
                return self.getTypedRuleContext(SysYParser.ExpressionContext,i)


        def ASSIGN(self):
            return self.getToken(SysYParser.ASSIGN, 0)

        def COMPOUND_ASSIGN(self):
            return self.getToken(SysYParser.COMPOUND_ASSIGN, 0)

        def getRuleIndex(self):
            return SysYParser.RULE_simpleStatement




    def simpleStatement(self):

        localctx = SysYParser.SimpleStatementContext(self, self._ctx, self.state)
        self.enterRule(localctx, 34, self.RULE_simpleStatement)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 225
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if (((_la) & ~0x3f) == 0 and ((1 << _la) & 4260666294272) != 0):
                self.state = 220
                self.expression()
                self.state = 223
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==22 or _la==42:
                    self.state = 221
                    _la = self._input.LA(1)
                    if not(_la==22 or _la==42):
                        self._errHandler.recoverInline(self)
                    else:
                        self._errHandler.reportMatch(self)
                        self.consume()
                    self.state = 222
                    self.expression()




            self.state = 227
            self.match(SysYParser.SEMICOLON)
        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class ExpressionContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def conjunction(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(SysYParser.ConjunctionContext)
            else:
                return self.getTypedRuleContext(SysYParser.ConjunctionContext,i)


        def OR(self, i:int=None):
            if i is None:
                return self.getTokens(SysYParser.OR)
            else:
                return self.getToken(SysYParser.OR, i)

        def getRuleIndex(self):
            return SysYParser.RULE_expression




    def expression(self):

        localctx = SysYParser.ExpressionContext(self, self._ctx, self.state)
        self.enterRule(localctx, 36, self.RULE_expression)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 229
            self.conjunction()
            self.state = 234
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while _la==36:
                self.state = 230
                self.match(SysYParser.OR)
                self.state = 231
                self.conjunction()
                self.state = 236
                self._errHandler.sync(self)
                _la = self._input.LA(1)

        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class ConjunctionContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def equality(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(SysYParser.EqualityContext)
            else:
                return self.getTypedRuleContext(SysYParser.EqualityContext,i)


        def AND(self, i:int=None):
            if i is None:
                return self.getTokens(SysYParser.AND)
            else:
                return self.getToken(SysYParser.AND, i)

        def getRuleIndex(self):
            return SysYParser.RULE_conjunction




    def conjunction(self):

        localctx = SysYParser.ConjunctionContext(self, self._ctx, self.state)
        self.enterRule(localctx, 38, self.RULE_conjunction)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 237
            self.equality()
            self.state = 242
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while _la==35:
                self.state = 238
                self.match(SysYParser.AND)
                self.state = 239
                self.equality()
                self.state = 244
                self._errHandler.sync(self)
                _la = self._input.LA(1)

        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class EqualityContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def comparison(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(SysYParser.ComparisonContext)
            else:
                return self.getTypedRuleContext(SysYParser.ComparisonContext,i)


        def EQUAL(self, i:int=None):
            if i is None:
                return self.getTokens(SysYParser.EQUAL)
            else:
                return self.getToken(SysYParser.EQUAL, i)

        def NOT_EQUAL(self, i:int=None):
            if i is None:
                return self.getTokens(SysYParser.NOT_EQUAL)
            else:
                return self.getToken(SysYParser.NOT_EQUAL, i)

        def getRuleIndex(self):
            return SysYParser.RULE_equality




    def equality(self):

        localctx = SysYParser.EqualityContext(self, self._ctx, self.state)
        self.enterRule(localctx, 40, self.RULE_equality)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 245
            self.comparison()
            self.state = 250
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while _la==33 or _la==34:
                self.state = 246
                _la = self._input.LA(1)
                if not(_la==33 or _la==34):
                    self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 247
                self.comparison()
                self.state = 252
                self._errHandler.sync(self)
                _la = self._input.LA(1)

        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class ComparisonContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def addition(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(SysYParser.AdditionContext)
            else:
                return self.getTypedRuleContext(SysYParser.AdditionContext,i)


        def LESS(self, i:int=None):
            if i is None:
                return self.getTokens(SysYParser.LESS)
            else:
                return self.getToken(SysYParser.LESS, i)

        def LESS_EQUAL(self, i:int=None):
            if i is None:
                return self.getTokens(SysYParser.LESS_EQUAL)
            else:
                return self.getToken(SysYParser.LESS_EQUAL, i)

        def MORE_THAN(self, i:int=None):
            if i is None:
                return self.getTokens(SysYParser.MORE_THAN)
            else:
                return self.getToken(SysYParser.MORE_THAN, i)

        def MORE_EQUAL(self, i:int=None):
            if i is None:
                return self.getTokens(SysYParser.MORE_EQUAL)
            else:
                return self.getToken(SysYParser.MORE_EQUAL, i)

        def getRuleIndex(self):
            return SysYParser.RULE_comparison




    def comparison(self):

        localctx = SysYParser.ComparisonContext(self, self._ctx, self.state)
        self.enterRule(localctx, 42, self.RULE_comparison)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 253
            self.addition()
            self.state = 258
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while (((_la) & ~0x3f) == 0 and ((1 << _la) & 8053063680) != 0):
                self.state = 254
                _la = self._input.LA(1)
                if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 8053063680) != 0)):
                    self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 255
                self.addition()
                self.state = 260
                self._errHandler.sync(self)
                _la = self._input.LA(1)

        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class AdditionContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def product(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(SysYParser.ProductContext)
            else:
                return self.getTypedRuleContext(SysYParser.ProductContext,i)


        def PLUS(self, i:int=None):
            if i is None:
                return self.getTokens(SysYParser.PLUS)
            else:
                return self.getToken(SysYParser.PLUS, i)

        def MINUS(self, i:int=None):
            if i is None:
                return self.getTokens(SysYParser.MINUS)
            else:
                return self.getToken(SysYParser.MINUS, i)

        def getRuleIndex(self):
            return SysYParser.RULE_addition




    def addition(self):

        localctx = SysYParser.AdditionContext(self, self._ctx, self.state)
        self.enterRule(localctx, 44, self.RULE_addition)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 261
            self.product()
            self.state = 266
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while _la==23 or _la==24:
                self.state = 262
                _la = self._input.LA(1)
                if not(_la==23 or _la==24):
                    self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 263
                self.product()
                self.state = 268
                self._errHandler.sync(self)
                _la = self._input.LA(1)

        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class ProductContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def operand(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(SysYParser.OperandContext)
            else:
                return self.getTypedRuleContext(SysYParser.OperandContext,i)


        def TIMES(self, i:int=None):
            if i is None:
                return self.getTokens(SysYParser.TIMES)
            else:
                return self.getToken(SysYParser.TIMES, i)

        def DIVIDE(self, i:int=None):
            if i is None:
                return self.getTokens(SysYParser.DIVIDE)
            else:
                return self.getToken(SysYParser.DIVIDE, i)

        def MODULO(self, i:int=None):
            if i is None:
                return self.getTokens(SysYParser.MODULO)
            else:
                return self.getToken(SysYParser.MODULO, i)

        def getRuleIndex(self):
            return SysYParser.RULE_product




    def product(self):

        localctx = SysYParser.ProductContext(self, self._ctx, self.state)
        self.enterRule(localctx, 46, self.RULE_product)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 269
            self.operand()
            self.state = 274
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while (((_la) & ~0x3f) == 0 and ((1 << _la) & 469762048) != 0):
                self.state = 270
                _la = self._input.LA(1)
                if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 469762048) != 0)):
                    self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 271
                self.operand()
                self.state = 276
                self._errHandler.sync(self)
                _la = self._input.LA(1)

        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx


    class OperandContext(ParserRuleContext):
        __slots__ = 'parser'

        def __init__(self, parser, parent:ParserRuleContext=None, invokingState:int=-1):
            super().__init__(parent, invokingState)
            self.parser = parser

        def NAME(self):
            return self.getToken(SysYParser.NAME, 0)

        def OPEN_PAREN(self):
            return self.getToken(SysYParser.OPEN_PAREN, 0)

        def CLOSE_PAREN(self):
            return self.getToken(SysYParser.CLOSE_PAREN, 0)

        def expression(self, i:int=None):
            if i is None:
                return self.getTypedRuleContexts(SysYParser.ExpressionContext)
            else:
                return self.getTypedRuleContext(SysYParser.ExpressionContext,i)


        def OPEN_BRACKET(self, i:int=None):
            if i is None:
                return self.getTokens(SysYParser.OPEN_BRACKET)
            else:
                return self.getToken(SysYParser.OPEN_BRACKET, i)

        def CLOSE_BRACKET(self, i:int=None):
            if i is None:
                return self.getTokens(SysYParser.CLOSE_BRACKET)
            else:
                return self.getToken(SysYParser.CLOSE_BRACKET, i)

        def COMMA(self, i:int=None):
            if i is None:
                return self.getTokens(SysYParser.COMMA)
            else:
                return self.getToken(SysYParser.COMMA, i)

        def INT_LITERAL(self):
            return self.getToken(SysYParser.INT_LITERAL, 0)

        def FLOAT_LITERAL(self):
            return self.getToken(SysYParser.FLOAT_LITERAL, 0)

        def CHARACTER(self):
            return self.getToken(SysYParser.CHARACTER, 0)

        def STRING(self):
            return self.getToken(SysYParser.STRING, 0)

        def operand(self):
            return self.getTypedRuleContext(SysYParser.OperandContext,0)


        def PLUS(self):
            return self.getToken(SysYParser.PLUS, 0)

        def MINUS(self):
            return self.getToken(SysYParser.MINUS, 0)

        def NOT(self):
            return self.getToken(SysYParser.NOT, 0)

        def getRuleIndex(self):
            return SysYParser.RULE_operand




    def operand(self):

        localctx = SysYParser.OperandContext(self, self._ctx, self.state)
        self.enterRule(localctx, 48, self.RULE_operand)
        self._la = 0 # Token type
        try:
            self.state = 310
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [37]:
                self.enterOuterAlt(localctx, 1)
                self.state = 277
                self.match(SysYParser.NAME)
                self.state = 298
                self._errHandler.sync(self)
                token = self._input.LA(1)
                if token in [14]:
                    self.state = 278
                    self.match(SysYParser.OPEN_PAREN)
                    self.state = 287
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)
                    if (((_la) & ~0x3f) == 0 and ((1 << _la) & 4260666294272) != 0):
                        self.state = 279
                        self.expression()
                        self.state = 284
                        self._errHandler.sync(self)
                        _la = self._input.LA(1)
                        while _la==20:
                            self.state = 280
                            self.match(SysYParser.COMMA)
                            self.state = 281
                            self.expression()
                            self.state = 286
                            self._errHandler.sync(self)
                            _la = self._input.LA(1)



                    self.state = 289
                    self.match(SysYParser.CLOSE_PAREN)
                    pass
                elif token in [16]:
                    self.state = 294 
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)
                    while True:
                        self.state = 290
                        self.match(SysYParser.OPEN_BRACKET)
                        self.state = 291
                        self.expression()
                        self.state = 292
                        self.match(SysYParser.CLOSE_BRACKET)
                        self.state = 296 
                        self._errHandler.sync(self)
                        _la = self._input.LA(1)
                        if not (_la==16):
                            break

                    pass
                elif token in [15, 17, 19, 20, 21, 22, 23, 24, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 42]:
                    pass
                else:
                    pass
                pass
            elif token in [38]:
                self.enterOuterAlt(localctx, 2)
                self.state = 300
                self.match(SysYParser.INT_LITERAL)
                pass
            elif token in [39]:
                self.enterOuterAlt(localctx, 3)
                self.state = 301
                self.match(SysYParser.FLOAT_LITERAL)
                pass
            elif token in [40]:
                self.enterOuterAlt(localctx, 4)
                self.state = 302
                self.match(SysYParser.CHARACTER)
                pass
            elif token in [41]:
                self.enterOuterAlt(localctx, 5)
                self.state = 303
                self.match(SysYParser.STRING)
                pass
            elif token in [14]:
                self.enterOuterAlt(localctx, 6)
                self.state = 304
                self.match(SysYParser.OPEN_PAREN)
                self.state = 305
                self.expression()
                self.state = 306
                self.match(SysYParser.CLOSE_PAREN)
                pass
            elif token in [23, 24, 25]:
                self.enterOuterAlt(localctx, 7)
                self.state = 308
                _la = self._input.LA(1)
                if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 58720256) != 0)):
                    self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 309
                self.operand()
                pass
            else:
                raise NoViableAltException(self)

        except RecognitionException as re:
            localctx.exception = re
            self._errHandler.reportError(self, re)
            self._errHandler.recover(self, re)
        finally:
            self.exitRule()
        return localctx





