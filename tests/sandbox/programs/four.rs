fn depth(n: u32) -> u32 {
    if n == 0 { 0 } else { unsafe { std::ptr::read_volatile(&depth(n - 1)) + 1 } }
}

fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let mode: usize = line.trim().parse().unwrap();
    let hoard: Vec<Vec<u8>> = (0..if mode == 2 { 600 } else { 0 }).map(|_| vec![1; 1 << 20]).collect();
    if mode == 3 {
        println!("{}", hoard[mode][0]);
    }
    println!("{}", if mode == 4 { depth(200000) } else { 2 });
}
