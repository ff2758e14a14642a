// SysY 2022 and the courses' dialects. After a change, run grammar/generate and commit what it writes.
//
// A dialect switches rules on through its tokens. Where it lacks the feature, `for`, `static` and `char`
// are names (syntax/tokens.py), and a CHARACTER is reported before the parse. As in C, a line that begins
// with `#` is no part of the grammar (syntax/directives.py).
//
// Each rule has a builder in syntax/builders.py. Use no left recursion, predicate or action.
// One token settles every choice but `item` (three) and `else` (two). A choice that needs more
// works, but it is slower, and an item with a mistake at that choice gets no tree.
grammar SysY;

program            : item* EOF ;
item               : functionDefinition | declaration ;

functionDefinition : (VOID | INT | FLOAT | CHAR) NAME parameters block ;
parameters         : '(' (parameter (',' parameter)*)? ')' ;
parameter          : (INT | FLOAT | CHAR) NAME ('[' ']' ('[' expression ']')*)? ;

declaration        : STATIC? CONST? (INT | FLOAT | CHAR) declarator (',' declarator)* ';' ;
declarator         : NAME ('[' expression ']')* ('=' initialiser)? ;
initialiser        : expression | '{' (initialiser (',' initialiser)*)? '}' ;

block              : '{' (declaration | statement)* '}' ;
statement          : block | ifStatement | whileStatement | forStatement | jump | simpleStatement ;
ifStatement        : IF condition statement (ELSE IF condition statement)* (ELSE statement)? ;
whileStatement     : WHILE condition statement ;
forStatement       : FOR '(' assignments ';' expression? ';' assignments ')' statement ;
assignments        : (assignment (',' assignment)*)? ;
assignment         : expression ('=' | COMPOUND_ASSIGN) expression ;
condition          : '(' expression ')' ;
jump               : (BREAK | CONTINUE | RETURN expression?) ';' ;
// Only a variable or an element may stand before `=`. That is checked as the tree is built.
simpleStatement    : (expression (('=' | COMPOUND_ASSIGN) expression)?)? ';' ;

expression         : conjunction ('||' conjunction)* ;
conjunction        : equality ('&&' equality)* ;
equality           : comparison (('==' | '!=') comparison)* ;
comparison         : addition (('<' | '<=' | '>' | '>=') addition)* ;
addition           : product (('+' | '-') product)* ;
product            : operand (('*' | '/' | '%') operand)* ;
operand            : NAME ('(' (expression (',' expression)*)? ')' | ('[' expression ']')+)?
                   | INT_LITERAL
                   | FLOAT_LITERAL
                   | CHARACTER
                   | STRING
                   | '(' expression ')'
                   | ('+' | '-' | '!') operand
                   ;

CONST         : 'const' ;
INT           : 'int' ;
FLOAT         : 'float' ;
VOID          : 'void' ;
IF            : 'if' ;
ELSE          : 'else' ;
WHILE         : 'while' ;
BREAK         : 'break' ;
CONTINUE      : 'continue' ;
RETURN        : 'return' ;
FOR           : 'for' ;
STATIC        : 'static' ;
CHAR          : 'char' ;

OPEN_PAREN    : '(' ;
CLOSE_PAREN   : ')' ;
OPEN_BRACKET  : '[' ;
CLOSE_BRACKET : ']' ;
OPEN_BRACE    : '{' ;
CLOSE_BRACE   : '}' ;
COMMA         : ',' ;
SEMICOLON     : ';' ;
ASSIGN        : '=' ;
PLUS          : '+' ;
MINUS         : '-' ;
NOT           : '!' ;
TIMES         : '*' ;
DIVIDE        : '/' ;
MODULO        : '%' ;
LESS          : '<' ;
LESS_EQUAL    : '<=' ;
MORE_THAN     : '>' ;
MORE_EQUAL    : '>=' ;
EQUAL         : '==' ;
NOT_EQUAL     : '!=' ;
AND           : '&&' ;
OR            : '||' ;

NAME          : [a-zA-Z_] [a-zA-Z0-9_]* ;
INT_LITERAL   : [1-9] DIGIT* | '0' [0-7]* | '0' [xX] HEX+ ;
FLOAT_LITERAL : (DIGIT+ '.' DIGIT* | '.' DIGIT+) EXPONENT?
              | DIGIT+ EXPONENT
              | '0' [xX] (HEX+ ('.' HEX*)? | '.' HEX+) [pP] [+-]? DIGIT+
              ;
CHARACTER     : '\'' ('\\' ~[\r\n] | ~['\\\r\n])* '\'' ;
STRING        : '"' STRING_PART* '"' ;

// Not SysY, but course suites use it: it is accepted with a warning.
COMPOUND_ASSIGN : [+\-*/%] '=' ;

SPACE         : [ \t\r\n\f\u000B]+ -> skip ;
LINE_COMMENT  : '//' ~[\r\n]* -> skip ;
BLOCK_COMMENT : '/*' .*? '*/' -> skip ;

// No rule accepts the tokens below. They let a message name the whole of a mistake.
BIT_OPERATOR     : ([&|^] | '<<' | '>>') '='? | '~' ;
QUESTION         : '?' ;
COLON            : ':' ;
MEMBER           : '.' | '->' ;
BAD_NUMBER       : (INT_LITERAL | FLOAT_LITERAL) [a-zA-Z0-9_.]+ ;
UNCLOSED_STRING  : '"' STRING_PART* ;
UNCLOSED_COMMENT : '/*' ;
DIRECTIVE        : '#' ('\\' LINE_END | ~[\r\n])* ;
STRAY            : . ;

fragment DIGIT       : [0-9] ;
fragment HEX         : [0-9a-fA-F] ;
fragment EXPONENT    : [eE] [+-]? DIGIT+ ;
fragment LINE_END    : '\r' '\n'? | '\n' ;
fragment STRING_PART : '\\' (LINE_END | ~[\r\n]) | ~["\\\r\n] ;
