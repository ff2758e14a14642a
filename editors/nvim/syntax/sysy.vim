" Colours that need no server. Its semantic tokens are drawn over them.
if exists('b:current_syntax')
  finish
endif
let b:current_syntax = 'sysy'

syntax keyword sysyKeyword if else while for break continue return
syntax keyword sysyType const static int char float void
syntax match sysyNumber /\v<0[xX][0-9a-fA-F.]+([pP][+-]?\d+)?|(<\d+\.?\d*|\.\d+)([eE][+-]?\d+)?/
syntax region sysyString start=/"/ skip=/\\./ end=/"/ oneline
syntax match sysyCharacter /\v'([^'\\]|\\.)+'/
syntax match sysyDirective /\v#\s*(define>|include>\s*(\<[^>]*\>)?)/
syntax match sysyComment "//.*" contains=@Spell
syntax region sysyComment start="/\*" end="\*/" contains=@Spell
syntax sync ccomment sysyComment

highlight default link sysyKeyword Statement
highlight default link sysyType Type
highlight default link sysyNumber Number
highlight default link sysyString String
highlight default link sysyCharacter Character
highlight default link sysyDirective PreProc
highlight default link sysyComment Comment
