// A .jcm project file. Parts may come in any order, and keywords stay usable as names. An entry's
// values end where the next entry or part begins, so line ends are left to the tree's reader.
grammar Jacamo;

project : MAS word (USES path (COMMA path)*)? LBRACE part* RBRACE EOF ;

part : agent | workspace | organisation | node | packages | entry ;

agent     : AGENT word (COLON path+?)? (LBRACE entry* RBRACE)? ;
workspace : WORKSPACE word LBRACE (artifact | entry | DEBUG)* RBRACE ;
artifact  : ARTIFACT word COLON term (LBRACE entry* RBRACE)? ;
packages  : USES entry ;

// These are only read to be refused.
organisation : key=(ORGANISATION | INSTITUTION) word (COLON path)? block ;
block        : LBRACE (block | ~(LBRACE | RBRACE | STRAY))* RBRACE ;
node         : NODE word WORD?? (AT path (COLON NUMBER)?)? ;

entry : word COLON (value COMMA?)*? ;
value : term SLASH? (AT path)?
      | parameter=word EQUALS usual=term (IN domain=term)?
      | HASH counter=word
      | (word COLONS)? STAR
      ;

term  : TILDE? (space=word COLONS)? name=word (LPAREN terms? RPAREN)? list?
      | NUMBER | STRING | QUOTED | list
      ;
list  : LBRACKET (terms (BAR term)?)? RBRACKET ;
terms : term (COMMA term)* ;
path  : word | STRING ;
word  : WORD | MAS | USES | AGENT | WORKSPACE | ARTIFACT | ORGANISATION | INSTITUTION | NODE | DEBUG
      | IN
      ;

MAS          : 'mas' ;
USES         : 'uses' ;
AGENT        : 'agent' ;
WORKSPACE    : 'workspace' ;
ARTIFACT     : 'artifact' ;
ORGANISATION : 'organisation' | 'organization' ;
INSTITUTION  : 'institution' ;
NODE         : 'node' ;
DEBUG        : 'debug' ;
IN           : 'in' ;

COLONS   : '::' ;
COLON    : ':' ;
COMMA    : ',' ;
EQUALS   : '=' ;
HASH     : '#' ;
STAR     : '*' ;
TILDE    : '~' ;
BAR      : '|' ;
AT       : '@' ;
SLASH    : [/\\] ;
LPAREN   : '(' ;
RPAREN   : ')' ;
LBRACKET : '[' ;
RBRACKET : ']' ;
LBRACE   : '{' ;
RBRACE   : '}' ;

NUMBER : '-'? ([0-9]+ | [0-9]* '.' [0-9]+) ([eE] [+\-]? [0-9]+)? ;
STRING : '"' (~["\\\n] | '\\' ~'\n')* '"' ;
QUOTED : '\'' ~['\n]* '\'' ;
// A name, a key, a class's dotted name or a file's path.
WORD   : 'file:'? (([A-Z] ':')? [/\\])? WordPart ([/\\] WordPart)* ;

SPACE         : [ \t\n\f]+ -> skip ;
LINE_COMMENT  : '//' ~'\n'* -> skip ;
BLOCK_COMMENT : '/*' .*? '*/' -> skip ;
STRAY         : . ;

fragment WordPart : [a-zA-Z0-9_.$\-]+ ;
