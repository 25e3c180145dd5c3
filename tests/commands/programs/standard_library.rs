use std::collections::HashMap;
use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let values: HashMap<usize, u64> = text.split_whitespace().skip(1).map(|x| x.parse().unwrap()).enumerate().collect();
    println!("{}", values.values().sum::<u64>());
}
