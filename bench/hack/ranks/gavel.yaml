name: Print the k-th smallest member of a changing multiset
time_limit: 1s
input: |
  int q 1..2*10^5
  multiset S
  repeat q {
    choice op {
      add int x 0..10^9, S.insert(x)
      remove int x in S, S.erase(x)
      kth int k 1..len(S)
    }
  }
reference: solutions/right.c
tests:
  sample: {text: "6\nadd 5\nadd 2\nadd 5\nkth 2\nremove 2\nkth 1\n"}
  small: {random: {q: 1..20}, count: 5}
  large: {random: {q: max}, count: 2}
