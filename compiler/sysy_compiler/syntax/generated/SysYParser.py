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
        4,1,51,276,2,0,7,0,2,1,7,1,2,2,7,2,2,3,7,3,2,4,7,4,2,5,7,5,2,6,7,
        6,2,7,7,7,2,8,7,8,2,9,7,9,2,10,7,10,2,11,7,11,2,12,7,12,2,13,7,13,
        2,14,7,14,2,15,7,15,2,16,7,16,2,17,7,17,2,18,7,18,2,19,7,19,2,20,
        7,20,2,21,7,21,1,0,5,0,46,8,0,10,0,12,0,49,9,0,1,0,1,0,1,1,1,1,3,
        1,55,8,1,1,2,1,2,1,2,1,2,1,2,1,3,1,3,1,3,1,3,5,3,66,8,3,10,3,12,
        3,69,9,3,3,3,71,8,3,1,3,1,3,1,4,1,4,1,4,1,4,1,4,1,4,1,4,1,4,5,4,
        83,8,4,10,4,12,4,86,9,4,3,4,88,8,4,1,5,3,5,91,8,5,1,5,1,5,1,5,1,
        5,5,5,97,8,5,10,5,12,5,100,9,5,1,5,1,5,1,6,1,6,1,6,1,6,1,6,5,6,109,
        8,6,10,6,12,6,112,9,6,1,6,1,6,3,6,116,8,6,1,7,1,7,1,7,1,7,1,7,5,
        7,123,8,7,10,7,12,7,126,9,7,3,7,128,8,7,1,7,3,7,131,8,7,1,8,1,8,
        1,8,5,8,136,8,8,10,8,12,8,139,9,8,1,8,1,8,1,9,1,9,1,9,1,9,1,9,3,
        9,148,8,9,1,10,1,10,1,10,1,10,1,10,1,10,1,10,1,10,5,10,158,8,10,
        10,10,12,10,161,9,10,1,10,1,10,3,10,165,8,10,1,11,1,11,1,11,1,11,
        1,12,1,12,1,12,1,12,1,13,1,13,1,13,1,13,3,13,179,8,13,3,13,181,8,
        13,1,13,1,13,1,14,1,14,1,14,3,14,188,8,14,3,14,190,8,14,1,14,1,14,
        1,15,1,15,1,15,5,15,197,8,15,10,15,12,15,200,9,15,1,16,1,16,1,16,
        5,16,205,8,16,10,16,12,16,208,9,16,1,17,1,17,1,17,5,17,213,8,17,
        10,17,12,17,216,9,17,1,18,1,18,1,18,5,18,221,8,18,10,18,12,18,224,
        9,18,1,19,1,19,1,19,5,19,229,8,19,10,19,12,19,232,9,19,1,20,1,20,
        1,20,5,20,237,8,20,10,20,12,20,240,9,20,1,21,1,21,1,21,1,21,1,21,
        5,21,247,8,21,10,21,12,21,250,9,21,3,21,252,8,21,1,21,1,21,1,21,
        1,21,1,21,4,21,259,8,21,11,21,12,21,260,3,21,263,8,21,1,21,1,21,
        1,21,1,21,1,21,1,21,1,21,1,21,1,21,3,21,274,8,21,1,21,0,0,22,0,2,
        4,6,8,10,12,14,16,18,20,22,24,26,28,30,32,34,36,38,40,42,0,8,1,0,
        2,4,1,0,2,3,2,0,19,19,38,38,1,0,30,31,1,0,26,29,1,0,20,21,1,0,23,
        25,1,0,20,22,295,0,47,1,0,0,0,2,54,1,0,0,0,4,56,1,0,0,0,6,61,1,0,
        0,0,8,74,1,0,0,0,10,90,1,0,0,0,12,103,1,0,0,0,14,130,1,0,0,0,16,
        132,1,0,0,0,18,147,1,0,0,0,20,149,1,0,0,0,22,166,1,0,0,0,24,170,
        1,0,0,0,26,180,1,0,0,0,28,189,1,0,0,0,30,193,1,0,0,0,32,201,1,0,
        0,0,34,209,1,0,0,0,36,217,1,0,0,0,38,225,1,0,0,0,40,233,1,0,0,0,
        42,273,1,0,0,0,44,46,3,2,1,0,45,44,1,0,0,0,46,49,1,0,0,0,47,45,1,
        0,0,0,47,48,1,0,0,0,48,50,1,0,0,0,49,47,1,0,0,0,50,51,5,0,0,1,51,
        1,1,0,0,0,52,55,3,4,2,0,53,55,3,10,5,0,54,52,1,0,0,0,54,53,1,0,0,
        0,55,3,1,0,0,0,56,57,7,0,0,0,57,58,5,34,0,0,58,59,3,6,3,0,59,60,
        3,16,8,0,60,5,1,0,0,0,61,70,5,11,0,0,62,67,3,8,4,0,63,64,5,17,0,
        0,64,66,3,8,4,0,65,63,1,0,0,0,66,69,1,0,0,0,67,65,1,0,0,0,67,68,
        1,0,0,0,68,71,1,0,0,0,69,67,1,0,0,0,70,62,1,0,0,0,70,71,1,0,0,0,
        71,72,1,0,0,0,72,73,5,12,0,0,73,7,1,0,0,0,74,75,7,1,0,0,75,87,5,
        34,0,0,76,77,5,13,0,0,77,84,5,14,0,0,78,79,5,13,0,0,79,80,3,30,15,
        0,80,81,5,14,0,0,81,83,1,0,0,0,82,78,1,0,0,0,83,86,1,0,0,0,84,82,
        1,0,0,0,84,85,1,0,0,0,85,88,1,0,0,0,86,84,1,0,0,0,87,76,1,0,0,0,
        87,88,1,0,0,0,88,9,1,0,0,0,89,91,5,1,0,0,90,89,1,0,0,0,90,91,1,0,
        0,0,91,92,1,0,0,0,92,93,7,1,0,0,93,98,3,12,6,0,94,95,5,17,0,0,95,
        97,3,12,6,0,96,94,1,0,0,0,97,100,1,0,0,0,98,96,1,0,0,0,98,99,1,0,
        0,0,99,101,1,0,0,0,100,98,1,0,0,0,101,102,5,18,0,0,102,11,1,0,0,
        0,103,110,5,34,0,0,104,105,5,13,0,0,105,106,3,30,15,0,106,107,5,
        14,0,0,107,109,1,0,0,0,108,104,1,0,0,0,109,112,1,0,0,0,110,108,1,
        0,0,0,110,111,1,0,0,0,111,115,1,0,0,0,112,110,1,0,0,0,113,114,5,
        19,0,0,114,116,3,14,7,0,115,113,1,0,0,0,115,116,1,0,0,0,116,13,1,
        0,0,0,117,131,3,30,15,0,118,127,5,15,0,0,119,124,3,14,7,0,120,121,
        5,17,0,0,121,123,3,14,7,0,122,120,1,0,0,0,123,126,1,0,0,0,124,122,
        1,0,0,0,124,125,1,0,0,0,125,128,1,0,0,0,126,124,1,0,0,0,127,119,
        1,0,0,0,127,128,1,0,0,0,128,129,1,0,0,0,129,131,5,16,0,0,130,117,
        1,0,0,0,130,118,1,0,0,0,131,15,1,0,0,0,132,137,5,15,0,0,133,136,
        3,10,5,0,134,136,3,18,9,0,135,133,1,0,0,0,135,134,1,0,0,0,136,139,
        1,0,0,0,137,135,1,0,0,0,137,138,1,0,0,0,138,140,1,0,0,0,139,137,
        1,0,0,0,140,141,5,16,0,0,141,17,1,0,0,0,142,148,3,16,8,0,143,148,
        3,20,10,0,144,148,3,22,11,0,145,148,3,26,13,0,146,148,3,28,14,0,
        147,142,1,0,0,0,147,143,1,0,0,0,147,144,1,0,0,0,147,145,1,0,0,0,
        147,146,1,0,0,0,148,19,1,0,0,0,149,150,5,5,0,0,150,151,3,24,12,0,
        151,159,3,18,9,0,152,153,5,6,0,0,153,154,5,5,0,0,154,155,3,24,12,
        0,155,156,3,18,9,0,156,158,1,0,0,0,157,152,1,0,0,0,158,161,1,0,0,
        0,159,157,1,0,0,0,159,160,1,0,0,0,160,164,1,0,0,0,161,159,1,0,0,
        0,162,163,5,6,0,0,163,165,3,18,9,0,164,162,1,0,0,0,164,165,1,0,0,
        0,165,21,1,0,0,0,166,167,5,7,0,0,167,168,3,24,12,0,168,169,3,18,
        9,0,169,23,1,0,0,0,170,171,5,11,0,0,171,172,3,30,15,0,172,173,5,
        12,0,0,173,25,1,0,0,0,174,181,5,8,0,0,175,181,5,9,0,0,176,178,5,
        10,0,0,177,179,3,30,15,0,178,177,1,0,0,0,178,179,1,0,0,0,179,181,
        1,0,0,0,180,174,1,0,0,0,180,175,1,0,0,0,180,176,1,0,0,0,181,182,
        1,0,0,0,182,183,5,18,0,0,183,27,1,0,0,0,184,187,3,30,15,0,185,186,
        7,2,0,0,186,188,3,30,15,0,187,185,1,0,0,0,187,188,1,0,0,0,188,190,
        1,0,0,0,189,184,1,0,0,0,189,190,1,0,0,0,190,191,1,0,0,0,191,192,
        5,18,0,0,192,29,1,0,0,0,193,198,3,32,16,0,194,195,5,33,0,0,195,197,
        3,32,16,0,196,194,1,0,0,0,197,200,1,0,0,0,198,196,1,0,0,0,198,199,
        1,0,0,0,199,31,1,0,0,0,200,198,1,0,0,0,201,206,3,34,17,0,202,203,
        5,32,0,0,203,205,3,34,17,0,204,202,1,0,0,0,205,208,1,0,0,0,206,204,
        1,0,0,0,206,207,1,0,0,0,207,33,1,0,0,0,208,206,1,0,0,0,209,214,3,
        36,18,0,210,211,7,3,0,0,211,213,3,36,18,0,212,210,1,0,0,0,213,216,
        1,0,0,0,214,212,1,0,0,0,214,215,1,0,0,0,215,35,1,0,0,0,216,214,1,
        0,0,0,217,222,3,38,19,0,218,219,7,4,0,0,219,221,3,38,19,0,220,218,
        1,0,0,0,221,224,1,0,0,0,222,220,1,0,0,0,222,223,1,0,0,0,223,37,1,
        0,0,0,224,222,1,0,0,0,225,230,3,40,20,0,226,227,7,5,0,0,227,229,
        3,40,20,0,228,226,1,0,0,0,229,232,1,0,0,0,230,228,1,0,0,0,230,231,
        1,0,0,0,231,39,1,0,0,0,232,230,1,0,0,0,233,238,3,42,21,0,234,235,
        7,6,0,0,235,237,3,42,21,0,236,234,1,0,0,0,237,240,1,0,0,0,238,236,
        1,0,0,0,238,239,1,0,0,0,239,41,1,0,0,0,240,238,1,0,0,0,241,262,5,
        34,0,0,242,251,5,11,0,0,243,248,3,30,15,0,244,245,5,17,0,0,245,247,
        3,30,15,0,246,244,1,0,0,0,247,250,1,0,0,0,248,246,1,0,0,0,248,249,
        1,0,0,0,249,252,1,0,0,0,250,248,1,0,0,0,251,243,1,0,0,0,251,252,
        1,0,0,0,252,253,1,0,0,0,253,263,5,12,0,0,254,255,5,13,0,0,255,256,
        3,30,15,0,256,257,5,14,0,0,257,259,1,0,0,0,258,254,1,0,0,0,259,260,
        1,0,0,0,260,258,1,0,0,0,260,261,1,0,0,0,261,263,1,0,0,0,262,242,
        1,0,0,0,262,258,1,0,0,0,262,263,1,0,0,0,263,274,1,0,0,0,264,274,
        5,35,0,0,265,274,5,36,0,0,266,274,5,37,0,0,267,268,5,11,0,0,268,
        269,3,30,15,0,269,270,5,12,0,0,270,274,1,0,0,0,271,272,7,7,0,0,272,
        274,3,42,21,0,273,241,1,0,0,0,273,264,1,0,0,0,273,265,1,0,0,0,273,
        266,1,0,0,0,273,267,1,0,0,0,273,271,1,0,0,0,274,43,1,0,0,0,33,47,
        54,67,70,84,87,90,98,110,115,124,127,130,135,137,147,159,164,178,
        180,187,189,198,206,214,222,230,238,248,251,260,262,273
    ]

class SysYParser ( Parser ):

    grammarFileName = "SysY.g4"

    atn = ATNDeserializer().deserialize(serializedATN())

    decisionsToDFA = [ DFA(ds, i) for i, ds in enumerate(atn.decisionToState) ]

    sharedContextCache = PredictionContextCache()

    literalNames = [ "<INVALID>", "'const'", "'int'", "'float'", "'void'", 
                     "'if'", "'else'", "'while'", "'break'", "'continue'", 
                     "'return'", "'('", "')'", "'['", "']'", "'{'", "'}'", 
                     "','", "';'", "'='", "'+'", "'-'", "'!'", "'*'", "'/'", 
                     "'%'", "'<'", "'<='", "'>'", "'>='", "'=='", "'!='", 
                     "'&&'", "'||'", "<INVALID>", "<INVALID>", "<INVALID>", 
                     "<INVALID>", "<INVALID>", "<INVALID>", "<INVALID>", 
                     "<INVALID>", "<INVALID>", "'?'", "':'", "<INVALID>", 
                     "<INVALID>", "<INVALID>", "<INVALID>", "'/*'" ]

    symbolicNames = [ "<INVALID>", "CONST", "INT", "FLOAT", "VOID", "IF", 
                      "ELSE", "WHILE", "BREAK", "CONTINUE", "RETURN", "OPEN_PAREN", 
                      "CLOSE_PAREN", "OPEN_BRACKET", "CLOSE_BRACKET", "OPEN_BRACE", 
                      "CLOSE_BRACE", "COMMA", "SEMICOLON", "ASSIGN", "PLUS", 
                      "MINUS", "NOT", "TIMES", "DIVIDE", "MODULO", "LESS", 
                      "LESS_EQUAL", "MORE_THAN", "MORE_EQUAL", "EQUAL", 
                      "NOT_EQUAL", "AND", "OR", "NAME", "INT_LITERAL", "FLOAT_LITERAL", 
                      "STRING", "COMPOUND_ASSIGN", "SPACE", "LINE_COMMENT", 
                      "BLOCK_COMMENT", "BIT_OPERATOR", "QUESTION", "COLON", 
                      "MEMBER", "CHARACTER", "BAD_NUMBER", "UNCLOSED_STRING", 
                      "UNCLOSED_COMMENT", "DIRECTIVE", "STRAY" ]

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
    RULE_condition = 12
    RULE_jump = 13
    RULE_simpleStatement = 14
    RULE_expression = 15
    RULE_conjunction = 16
    RULE_equality = 17
    RULE_comparison = 18
    RULE_addition = 19
    RULE_product = 20
    RULE_operand = 21

    ruleNames =  [ "program", "item", "functionDefinition", "parameters", 
                   "parameter", "declaration", "declarator", "initialiser", 
                   "block", "statement", "ifStatement", "whileStatement", 
                   "condition", "jump", "simpleStatement", "expression", 
                   "conjunction", "equality", "comparison", "addition", 
                   "product", "operand" ]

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
    OPEN_PAREN=11
    CLOSE_PAREN=12
    OPEN_BRACKET=13
    CLOSE_BRACKET=14
    OPEN_BRACE=15
    CLOSE_BRACE=16
    COMMA=17
    SEMICOLON=18
    ASSIGN=19
    PLUS=20
    MINUS=21
    NOT=22
    TIMES=23
    DIVIDE=24
    MODULO=25
    LESS=26
    LESS_EQUAL=27
    MORE_THAN=28
    MORE_EQUAL=29
    EQUAL=30
    NOT_EQUAL=31
    AND=32
    OR=33
    NAME=34
    INT_LITERAL=35
    FLOAT_LITERAL=36
    STRING=37
    COMPOUND_ASSIGN=38
    SPACE=39
    LINE_COMMENT=40
    BLOCK_COMMENT=41
    BIT_OPERATOR=42
    QUESTION=43
    COLON=44
    MEMBER=45
    CHARACTER=46
    BAD_NUMBER=47
    UNCLOSED_STRING=48
    UNCLOSED_COMMENT=49
    DIRECTIVE=50
    STRAY=51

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
            self.state = 47
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while (((_la) & ~0x3f) == 0 and ((1 << _la) & 30) != 0):
                self.state = 44
                self.item()
                self.state = 49
                self._errHandler.sync(self)
                _la = self._input.LA(1)

            self.state = 50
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
            self.state = 54
            self._errHandler.sync(self)
            la_ = self._interp.adaptivePredict(self._input,1,self._ctx)
            if la_ == 1:
                self.enterOuterAlt(localctx, 1)
                self.state = 52
                self.functionDefinition()
                pass

            elif la_ == 2:
                self.enterOuterAlt(localctx, 2)
                self.state = 53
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

        def getRuleIndex(self):
            return SysYParser.RULE_functionDefinition




    def functionDefinition(self):

        localctx = SysYParser.FunctionDefinitionContext(self, self._ctx, self.state)
        self.enterRule(localctx, 4, self.RULE_functionDefinition)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 56
            _la = self._input.LA(1)
            if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 28) != 0)):
                self._errHandler.recoverInline(self)
            else:
                self._errHandler.reportMatch(self)
                self.consume()
            self.state = 57
            self.match(SysYParser.NAME)
            self.state = 58
            self.parameters()
            self.state = 59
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
            self.state = 61
            self.match(SysYParser.OPEN_PAREN)
            self.state = 70
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if _la==2 or _la==3:
                self.state = 62
                self.parameter()
                self.state = 67
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                while _la==17:
                    self.state = 63
                    self.match(SysYParser.COMMA)
                    self.state = 64
                    self.parameter()
                    self.state = 69
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)



            self.state = 72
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
            self.state = 74
            _la = self._input.LA(1)
            if not(_la==2 or _la==3):
                self._errHandler.recoverInline(self)
            else:
                self._errHandler.reportMatch(self)
                self.consume()
            self.state = 75
            self.match(SysYParser.NAME)
            self.state = 87
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if _la==13:
                self.state = 76
                self.match(SysYParser.OPEN_BRACKET)
                self.state = 77
                self.match(SysYParser.CLOSE_BRACKET)
                self.state = 84
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                while _la==13:
                    self.state = 78
                    self.match(SysYParser.OPEN_BRACKET)
                    self.state = 79
                    self.expression()
                    self.state = 80
                    self.match(SysYParser.CLOSE_BRACKET)
                    self.state = 86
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
            self.state = 90
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if _la==1:
                self.state = 89
                self.match(SysYParser.CONST)


            self.state = 92
            _la = self._input.LA(1)
            if not(_la==2 or _la==3):
                self._errHandler.recoverInline(self)
            else:
                self._errHandler.reportMatch(self)
                self.consume()
            self.state = 93
            self.declarator()
            self.state = 98
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while _la==17:
                self.state = 94
                self.match(SysYParser.COMMA)
                self.state = 95
                self.declarator()
                self.state = 100
                self._errHandler.sync(self)
                _la = self._input.LA(1)

            self.state = 101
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
            self.state = 103
            self.match(SysYParser.NAME)
            self.state = 110
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while _la==13:
                self.state = 104
                self.match(SysYParser.OPEN_BRACKET)
                self.state = 105
                self.expression()
                self.state = 106
                self.match(SysYParser.CLOSE_BRACKET)
                self.state = 112
                self._errHandler.sync(self)
                _la = self._input.LA(1)

            self.state = 115
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if _la==19:
                self.state = 113
                self.match(SysYParser.ASSIGN)
                self.state = 114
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
            self.state = 130
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [11, 20, 21, 22, 34, 35, 36, 37]:
                self.enterOuterAlt(localctx, 1)
                self.state = 117
                self.expression()
                pass
            elif token in [15]:
                self.enterOuterAlt(localctx, 2)
                self.state = 118
                self.match(SysYParser.OPEN_BRACE)
                self.state = 127
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if (((_la) & ~0x3f) == 0 and ((1 << _la) & 257705412608) != 0):
                    self.state = 119
                    self.initialiser()
                    self.state = 124
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)
                    while _la==17:
                        self.state = 120
                        self.match(SysYParser.COMMA)
                        self.state = 121
                        self.initialiser()
                        self.state = 126
                        self._errHandler.sync(self)
                        _la = self._input.LA(1)



                self.state = 129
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
            self.state = 132
            self.match(SysYParser.OPEN_BRACE)
            self.state = 137
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while (((_la) & ~0x3f) == 0 and ((1 << _la) & 257705676718) != 0):
                self.state = 135
                self._errHandler.sync(self)
                token = self._input.LA(1)
                if token in [1, 2, 3]:
                    self.state = 133
                    self.declaration()
                    pass
                elif token in [5, 7, 8, 9, 10, 11, 15, 18, 20, 21, 22, 34, 35, 36, 37]:
                    self.state = 134
                    self.statement()
                    pass
                else:
                    raise NoViableAltException(self)

                self.state = 139
                self._errHandler.sync(self)
                _la = self._input.LA(1)

            self.state = 140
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
            self.state = 147
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [15]:
                self.enterOuterAlt(localctx, 1)
                self.state = 142
                self.block()
                pass
            elif token in [5]:
                self.enterOuterAlt(localctx, 2)
                self.state = 143
                self.ifStatement()
                pass
            elif token in [7]:
                self.enterOuterAlt(localctx, 3)
                self.state = 144
                self.whileStatement()
                pass
            elif token in [8, 9, 10]:
                self.enterOuterAlt(localctx, 4)
                self.state = 145
                self.jump()
                pass
            elif token in [11, 18, 20, 21, 22, 34, 35, 36, 37]:
                self.enterOuterAlt(localctx, 5)
                self.state = 146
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
            self.state = 149
            self.match(SysYParser.IF)
            self.state = 150
            self.condition()
            self.state = 151
            self.statement()
            self.state = 159
            self._errHandler.sync(self)
            _alt = self._interp.adaptivePredict(self._input,16,self._ctx)
            while _alt!=2 and _alt!=ATN.INVALID_ALT_NUMBER:
                if _alt==1:
                    self.state = 152
                    self.match(SysYParser.ELSE)
                    self.state = 153
                    self.match(SysYParser.IF)
                    self.state = 154
                    self.condition()
                    self.state = 155
                    self.statement() 
                self.state = 161
                self._errHandler.sync(self)
                _alt = self._interp.adaptivePredict(self._input,16,self._ctx)

            self.state = 164
            self._errHandler.sync(self)
            la_ = self._interp.adaptivePredict(self._input,17,self._ctx)
            if la_ == 1:
                self.state = 162
                self.match(SysYParser.ELSE)
                self.state = 163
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
            self.state = 166
            self.match(SysYParser.WHILE)
            self.state = 167
            self.condition()
            self.state = 168
            self.statement()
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
        self.enterRule(localctx, 24, self.RULE_condition)
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 170
            self.match(SysYParser.OPEN_PAREN)
            self.state = 171
            self.expression()
            self.state = 172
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
        self.enterRule(localctx, 26, self.RULE_jump)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 180
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [8]:
                self.state = 174
                self.match(SysYParser.BREAK)
                pass
            elif token in [9]:
                self.state = 175
                self.match(SysYParser.CONTINUE)
                pass
            elif token in [10]:
                self.state = 176
                self.match(SysYParser.RETURN)
                self.state = 178
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if (((_la) & ~0x3f) == 0 and ((1 << _la) & 257705379840) != 0):
                    self.state = 177
                    self.expression()


                pass
            else:
                raise NoViableAltException(self)

            self.state = 182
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
        self.enterRule(localctx, 28, self.RULE_simpleStatement)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 189
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            if (((_la) & ~0x3f) == 0 and ((1 << _la) & 257705379840) != 0):
                self.state = 184
                self.expression()
                self.state = 187
                self._errHandler.sync(self)
                _la = self._input.LA(1)
                if _la==19 or _la==38:
                    self.state = 185
                    _la = self._input.LA(1)
                    if not(_la==19 or _la==38):
                        self._errHandler.recoverInline(self)
                    else:
                        self._errHandler.reportMatch(self)
                        self.consume()
                    self.state = 186
                    self.expression()




            self.state = 191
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
        self.enterRule(localctx, 30, self.RULE_expression)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 193
            self.conjunction()
            self.state = 198
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while _la==33:
                self.state = 194
                self.match(SysYParser.OR)
                self.state = 195
                self.conjunction()
                self.state = 200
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
        self.enterRule(localctx, 32, self.RULE_conjunction)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 201
            self.equality()
            self.state = 206
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while _la==32:
                self.state = 202
                self.match(SysYParser.AND)
                self.state = 203
                self.equality()
                self.state = 208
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
        self.enterRule(localctx, 34, self.RULE_equality)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 209
            self.comparison()
            self.state = 214
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while _la==30 or _la==31:
                self.state = 210
                _la = self._input.LA(1)
                if not(_la==30 or _la==31):
                    self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 211
                self.comparison()
                self.state = 216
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
        self.enterRule(localctx, 36, self.RULE_comparison)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 217
            self.addition()
            self.state = 222
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while (((_la) & ~0x3f) == 0 and ((1 << _la) & 1006632960) != 0):
                self.state = 218
                _la = self._input.LA(1)
                if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 1006632960) != 0)):
                    self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 219
                self.addition()
                self.state = 224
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
        self.enterRule(localctx, 38, self.RULE_addition)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 225
            self.product()
            self.state = 230
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while _la==20 or _la==21:
                self.state = 226
                _la = self._input.LA(1)
                if not(_la==20 or _la==21):
                    self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 227
                self.product()
                self.state = 232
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
        self.enterRule(localctx, 40, self.RULE_product)
        self._la = 0 # Token type
        try:
            self.enterOuterAlt(localctx, 1)
            self.state = 233
            self.operand()
            self.state = 238
            self._errHandler.sync(self)
            _la = self._input.LA(1)
            while (((_la) & ~0x3f) == 0 and ((1 << _la) & 58720256) != 0):
                self.state = 234
                _la = self._input.LA(1)
                if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 58720256) != 0)):
                    self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 235
                self.operand()
                self.state = 240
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
        self.enterRule(localctx, 42, self.RULE_operand)
        self._la = 0 # Token type
        try:
            self.state = 273
            self._errHandler.sync(self)
            token = self._input.LA(1)
            if token in [34]:
                self.enterOuterAlt(localctx, 1)
                self.state = 241
                self.match(SysYParser.NAME)
                self.state = 262
                self._errHandler.sync(self)
                token = self._input.LA(1)
                if token in [11]:
                    self.state = 242
                    self.match(SysYParser.OPEN_PAREN)
                    self.state = 251
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)
                    if (((_la) & ~0x3f) == 0 and ((1 << _la) & 257705379840) != 0):
                        self.state = 243
                        self.expression()
                        self.state = 248
                        self._errHandler.sync(self)
                        _la = self._input.LA(1)
                        while _la==17:
                            self.state = 244
                            self.match(SysYParser.COMMA)
                            self.state = 245
                            self.expression()
                            self.state = 250
                            self._errHandler.sync(self)
                            _la = self._input.LA(1)



                    self.state = 253
                    self.match(SysYParser.CLOSE_PAREN)
                    pass
                elif token in [13]:
                    self.state = 258 
                    self._errHandler.sync(self)
                    _la = self._input.LA(1)
                    while True:
                        self.state = 254
                        self.match(SysYParser.OPEN_BRACKET)
                        self.state = 255
                        self.expression()
                        self.state = 256
                        self.match(SysYParser.CLOSE_BRACKET)
                        self.state = 260 
                        self._errHandler.sync(self)
                        _la = self._input.LA(1)
                        if not (_la==13):
                            break

                    pass
                elif token in [12, 14, 16, 17, 18, 19, 20, 21, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 38]:
                    pass
                else:
                    pass
                pass
            elif token in [35]:
                self.enterOuterAlt(localctx, 2)
                self.state = 264
                self.match(SysYParser.INT_LITERAL)
                pass
            elif token in [36]:
                self.enterOuterAlt(localctx, 3)
                self.state = 265
                self.match(SysYParser.FLOAT_LITERAL)
                pass
            elif token in [37]:
                self.enterOuterAlt(localctx, 4)
                self.state = 266
                self.match(SysYParser.STRING)
                pass
            elif token in [11]:
                self.enterOuterAlt(localctx, 5)
                self.state = 267
                self.match(SysYParser.OPEN_PAREN)
                self.state = 268
                self.expression()
                self.state = 269
                self.match(SysYParser.CLOSE_PAREN)
                pass
            elif token in [20, 21, 22]:
                self.enterOuterAlt(localctx, 6)
                self.state = 271
                _la = self._input.LA(1)
                if not((((_la) & ~0x3f) == 0 and ((1 << _la) & 7340032) != 0)):
                    self._errHandler.recoverInline(self)
                else:
                    self._errHandler.reportMatch(self)
                    self.consume()
                self.state = 272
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





