// AgentSpeak as Jason 3.3 accepts it, one clause at a time.
//
// The lexer sees ASCII only: runtime/syntax/character_stream.h shows it every other letter as
// 'z' or 'Z'. Chains are loops rather than recursion, so only brackets deepen the parse.
grammar AgentSpeak;

clause      : (directive | goal | plan | belief) EOF ;
loneTerm    : formula EOF ;
loneTrigger : trigger EOF ;
lonePlan    : planText DOT? EOF ;

directive : LBRACE (BEGIN? ATOM arguments? list? | END) RBRACE ;
goal      : BANG literal DOT ;
belief    : literal (NECK formula)? DOT ;
plan      : planText DOT (LBRACE plan* RBRACE)? ;

planText : label? trigger (COLON context=formula)? (UNTIL condition=formula)? (ARROW body)? ;
label    : AT ((space=ATOM SCOPE)? name=(ATOM | BEGIN | END | VARIABLE) arguments? list? | list) ;
trigger  : sign=(PLUS | MINUS | CARET) type=(BANG | QUERY)? literal ;

// A statement needs no semicolon after its closing brace.
body      : segment (SEMICOLON segment)* ;
segment   : statement* race? ;
statement : IF branch (ELIF branch)* (ELSE block)? | (FOR | WHILE) branch ;
branch    : LPAREN formula RPAREN block ;
block     : LBRACE body RBRACE ;
race      : join (FORK_OR join)* ;
join      : step (FORK_AND step)* ;

// The prefixes + - ++ -- -+ read as signs here, and are taken off the formula afterwards.
step
  : marker=(BANG | BANGS) literal
  | PLUS marker=(LESS | GREATER) formula
  | marker=QUERY? formula
  | LPAREN body RPAREN
  ;

formula     : conjunction (BAR conjunction)* ;
conjunction : negation (AMPERSAND negation)* ;
negation    : NOT* sum (relation sum)? ;
relation    : LESS | LESS_EQUAL | GREATER | GREATER_EQUAL | EQUAL | DIFFERENT | UNIFY | UNIV ;
sum         : product ((PLUS | MINUS) product)* ;
product     : power ((STAR | SLASH | DIV | MOD) power)* ;
power       : operand (POWER operand)* ;
operand     : (PLUS | MINUS)* (NUMBER | STRING | literal | list | code | LPAREN formula RPAREN) ;

literal
  : (space=(ATOM | VARIABLE)? SCOPE)? TILDE?
    (name=(ATOM | BEGIN | END) arguments? | name=VARIABLE) list?
  ;
arguments : LPAREN formula (COMMA formula)* RPAREN ;
list      : LBRACKET (sum (COMMA sum)*)? (BAR tail=operand)? RBRACKET ;
code      : LBRACE (planText | body (NECK formula)?) RBRACE ;

BEGIN : 'begin' ;
END   : 'end' ;
IF    : 'if' ;
ELIF  : 'elif' ;
ELSE  : 'else' ;
FOR   : 'for' ;
WHILE : 'while' ;
NOT   : 'not' ;
DIV   : 'div' ;
MOD   : 'mod' ;

FORK_AND      : '|&|' ;
FORK_OR       : '|||' ;
ARROW         : '<-' ;
UNTIL         : '<:' ;
NECK          : ':-' ;
SCOPE         : '::' ;
BANGS         : '!!' ;
POWER         : '**' ;
UNIV          : '=..' ;
EQUAL         : '==' ;
DIFFERENT     : '\\==' ;
LESS_EQUAL    : '<=' ;
GREATER_EQUAL : '>=' ;
LESS          : '<' ;
GREATER       : '>' ;
UNIFY         : '=' ;
PLUS          : '+' ;
MINUS         : '-' ;
STAR          : '*' ;
SLASH         : '/' ;
CARET         : '^' ;
BANG          : '!' ;
QUERY         : '?' ;
TILDE         : '~' ;
AT            : '@' ;
AMPERSAND     : '&' ;
BAR           : '|' ;
COLON         : ':' ;
SEMICOLON     : ';' ;
COMMA         : ',' ;
DOT           : '.' ;
LPAREN        : '(' ;
RPAREN        : ')' ;
LBRACKET      : '[' ;
RBRACKET      : ']' ;
LBRACE        : '{' ;
RBRACE        : '}' ;

NUMBER   : ([0-9]+ | [0-9]* '.' [0-9]+) ([eE] [+\-]? [0-9]+)? ;
// The forms with a # are ours: see runtime/term/spelling.h.
STRING   : '"' StringCharacter* '"' | '#"' (~["\\\n] | Escape)* '"' ;
ATOM     : ([a-z] | '.' Word) ('.'? Word)* | '\'' ~'\''* '\'' | '#\'' (~['\\\n] | Escape)* '\'' ;
VARIABLE : [A-Z_] Word* ;

SPACE         : [ \t\n\f]+ -> skip ;
LINE_COMMENT  : '//' ~'\n'* -> skip ;
BLOCK_COMMENT : '/*' CommentText '*'+ '/' -> skip ;

// Slips get tokens of their own, so that each has its own message.
OPEN_STRING  : '"' StringCharacter* ;
OPEN_COMMENT : '/*' ;
STRAY        : . ;

fragment Word            : [a-zA-Z0-9_] ;
fragment StringCharacter : ~["\\\n] | '\\' ~'\n' ;
fragment Escape          : '\\' ([\\'"n] | 'x' [0-7] [0-9a-fA-F]) ;
fragment CommentText     : (~'*' | '*'+ ~[*/])* ;
