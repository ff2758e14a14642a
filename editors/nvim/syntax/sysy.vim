" Colours that need no server. Its semantic tokens are drawn over them.
if exists('b:current_syntax')
  finish
endif
let b:current_syntax = 'sysy'

syntax keyword sysyKeyword if else while break continue return
syntax keyword sysyType const int float void
syntax match sysyNumber /\v<0[xX][0-9a-fA-F.]+([pP][+-]?\d+)?|(<\d+\.?\d*|\.\d+)([eE][+-]?\d+)?/
syntax region sysyString start=/"/ skip=/\\./ end=/"/ oneline
syntax match sysyComment "//.*" contains=@Spell
syntax region sysyComment start="/\*" end="\*/" contains=@Spell
syntax sync ccomment sysyComment

highlight default link sysyKeyword Statement
highlight default link sysyType Type
highlight default link sysyNumber Number
highlight default link sysyString String
highlight default link sysyComment Comment
