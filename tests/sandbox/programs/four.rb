def depth(left)
  left.zero? ? 0 : depth(left - 1) + 1
end

mode = gets.to_i
hoard = Array.new(512) { "x" * (1 << 20) } if mode == 2
raise "crash" if mode == 3
puts mode == 4 ? depth(200_000) : 2
