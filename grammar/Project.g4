// A .mas2j project file. Sections may come in any order, and keywords stay usable as names.
grammar Project;

project : MAS word LBRACE section* RBRACE EOF ;

section
  : key=(INFRASTRUCTURE | ENVIRONMENT | CONTROL) COLON className (AT STRING)? SEMICOLON?
  | key=AGENTS COLON agent*
  | key=DIRECTIVES COLON (word EQUALS className SEMICOLON)+
  | key=(CLASSPATH | SOURCE_PATH | PLUGINS) COLON (STRING SEMICOLON)+
  | key=PARAMETERS COLON declaration+
  ;

declaration : word EQUALS usual=parameter (IN domain=parameter)? SEMICOLON ;

agent     : word source=(WORD | PATH | STRING | IN | FROM)? (settings | attribute)* SEMICOLON ;
settings  : LBRACKET setting (COMMA setting)* RBRACKET ;
setting   : word EQUALS value=(STRING | WORD | NUMBER | PATH | IN | FROM) ;
attribute : key=(AGENT_CLASS | ARCHITECTURE_CLASS | BELIEF_BASE_CLASS) className
          | key=HASH (NUMBER | word)
          | key=AT STRING
          | key=FROM (STRING | word)
          ;

className : name=(WORD | PATH | IN | FROM) (LPAREN parameters? RPAREN)? ;
parameters: parameter (COMMA parameter)* ;
parameter : className | NUMBER | STRING | LBRACKET parameters? RBRACKET ;
word      : WORD | AT | MAS | AGENTS | ENVIRONMENT | DIRECTIVES | PLUGINS | PARAMETERS | IN | FROM ;

MAS                : 'MAS' ;
INFRASTRUCTURE     : 'infrastructure' ;
ENVIRONMENT        : 'environment' ;
CONTROL            : 'executionControl' ;
AGENTS             : 'agents' ;
DIRECTIVES         : 'directives' ;
CLASSPATH          : 'classpath' ;
SOURCE_PATH        : 'aslSourcePath' ;
PLUGINS            : 'plugins' ;
PARAMETERS         : 'parameters' ;
AGENT_CLASS        : 'agentClass' ;
ARCHITECTURE_CLASS : 'agentArchClass' ;
BELIEF_BASE_CLASS  : 'beliefBaseClass' ;
AT                 : 'at' ;
IN                 : 'in' ;
FROM               : 'from' ;

COLON     : ':' ;
SEMICOLON : ';' ;
COMMA     : ',' ;
EQUALS    : '=' ;
HASH      : '#' ;
LPAREN    : '(' ;
RPAREN    : ')' ;
LBRACKET  : '[' ;
RBRACKET  : ']' ;
LBRACE    : '{' ;
RBRACE    : '}' ;

NUMBER : '-'? ([0-9]+ | [0-9]* '.' [0-9]+) ([eE] [+\-]? [0-9]+)? ;
STRING : '"' (~["\\\n] | '\\' ~'\n')* '"' ;
WORD   : [a-zA-Z_] [a-zA-Z0-9_]* ;
// A file's path, or a class's dotted name.
PATH   : (([a-zA-Z] ':')? [/\\])? PathPart ([/\\] PathPart)* ;

SPACE         : [ \t\n\f]+ -> skip ;
LINE_COMMENT  : '//' ~'\n'* -> skip ;
BLOCK_COMMENT : '/*' .*? '*/' -> skip ;
STRAY         : . ;

fragment PathPart : [a-zA-Z0-9_.\-]+ ;
