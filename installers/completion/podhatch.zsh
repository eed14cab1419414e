#compdef podhatch podhatch-cli

local -a typed found
local ret=1 output answer
typed=("${(@Q)words[1,CURRENT-1]}" "${(Q)PREFIX}")
typed=("${(@)typed/#\~\//$HOME/}")
output=$("${typed[1]%podhatch*}podhatch-cli" __complete "${typed[@]}" </dev/null 2>/dev/null)
answer=$?
found=(${(f)output})

compadd -S '' -- ${(M)found:#*[:/]} && ret=0
compadd -- ${found:#*[:/]} && ret=0
if ((answer == 3)); then
  compset -P '--*='
  _files && ret=0
fi
return ret
