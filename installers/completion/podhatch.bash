# shellcheck shell=bash
# Completes podhatch and podhatch-cli. Names come from clusters, so none of them is ever evaluated.

# Splits the line up to the cursor into `words`, without quotes. Bash's own list is also split at : and =.
# `kept` is the part of the last word that bash will not replace, and `quote` the quote that is open.
_podhatch_split() {
  local line=${COMP_LINE:0:COMP_POINT} word='' started='' i c
  for ((i = 0; i < ${#line}; i++)); do
    c=${line:i:1}
    if [[ $c == "\\" && $quote != "'" ]]; then
      i=$((i + 1))
      word+=${line:i:1}
    elif [[ $quote ]]; then
      if [[ $c == "$quote" ]]; then quote=''; else word+=$c; fi
    elif [[ $c == [\'\"] ]]; then
      quote=$c before_quote=$word
    elif [[ $c == [[:space:]] ]]; then
      [[ ! $started ]] || words+=("$word")
      word='' started='' kept=''
      continue
    else
      word+=$c
      [[ $c != [:=] || $COMP_WORDBREAKS != *"$c"* ]] || kept=$word
    fi
    started=yes
  done
  words+=("$word")
  [[ ! $quote ]] || kept=$before_quote
}

_podhatch() {
  local words=() kept='' quote='' before_quote='' found name
  _podhatch_split
  words=("${words[@]/#\~\//$HOME/}")
  COMPREPLY=()
  found=$("${words[0]%podhatch*}podhatch-cli" __complete "${words[@]}" </dev/null 2>/dev/null)
  if (($? == 3)); then
    # Bash lists files only where there is no other candidate, so a pod must have been begun to count.
    compopt -o default 2>/dev/null
    [[ ${words[-1]} ]] || return 0
  fi
  while IFS= read -r name; do
    [[ $name ]] || continue
    [[ $name != *[:/] ]] || compopt -o nospace 2>/dev/null
    name=${name#"$kept"}
    if [[ ! $quote ]]; then
      printf -v name %q "$name"
    elif [[ $name == *[\'\"\\\$\`!]* ]]; then
      continue
    fi
    COMPREPLY+=("$name")
  done <<<"$found"
}

complete -F _podhatch podhatch podhatch-cli
