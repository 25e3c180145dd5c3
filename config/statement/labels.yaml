# The words that Gavel adds to a statement. Each language has all the keys. The translations are model-written.

en:
  problem: Problem
  page: Page
  time_limit: Time limit
  memory_limit: Memory limit
  input: Input
  output: Output
  standard_input: standard input
  standard_output: standard output
  interaction: Interaction
  sample_input: Sample input
  sample_output: Sample output
  sample_dialogue: Sample interaction
  reads: You read
  writes: You write
  pass: Run
  note: Note
  figure: Figure
  scoring: Scoring
  group: Group
  points: Points
  constraints: Constraints
  needs: Requires
  no_constraints: No further constraints
  all_cases: over all test cases
  if: if
  and: and
  or: or

de:
  problem: Aufgabe
  page: Seite
  time_limit: Zeitlimit
  memory_limit: Speicherlimit
  input: Eingabe
  output: Ausgabe
  standard_input: Standardeingabe
  standard_output: Standardausgabe
  interaction: Interaktion
  sample_input: Beispieleingabe
  sample_output: Beispielausgabe
  sample_dialogue: Beispielinteraktion
  reads: Lesen
  writes: Schreiben
  pass: Lauf
  note: Hinweis
  figure: Abbildung
  scoring: Bewertung
  group: Gruppe
  points: Punkte
  constraints: Beschränkungen
  needs: Voraussetzung
  no_constraints: Keine weiteren Beschränkungen
  all_cases: über alle Testfälle
  if: falls
  and: und
  or: oder

el:
  problem: Πρόβλημα
  page: Σελίδα
  time_limit: Όριο χρόνου
  memory_limit: Όριο μνήμης
  input: Είσοδος
  output: Έξοδος
  standard_input: τυπική είσοδος
  standard_output: τυπική έξοδος
  interaction: Αλληλεπίδραση
  sample_input: Παράδειγμα εισόδου
  sample_output: Παράδειγμα εξόδου
  sample_dialogue: Παράδειγμα αλληλεπίδρασης
  reads: Ανάγνωση
  writes: Εγγραφή
  pass: Εκτέλεση
  note: Σημείωση
  figure: Σχήμα
  scoring: Βαθμολογία
  group: Ομάδα
  points: Βαθμοί
  constraints: Περιορισμοί
  needs: Προϋποθέτει
  no_constraints: Κανένας επιπλέον περιορισμός
  all_cases: σε όλες τις περιπτώσεις ελέγχου
  if: αν
  and: και
  or: ή

es:
  problem: Problema
  page: Página
  time_limit: Límite de tiempo
  memory_limit: Límite de memoria
  input: Entrada
  output: Salida
  standard_input: entrada estándar
  standard_output: salida estándar
  interaction: Interacción
  sample_input: Ejemplo de entrada
  sample_output: Ejemplo de salida
  sample_dialogue: Ejemplo de interacción
  reads: Lectura
  writes: Escritura
  pass: Ejecución
  note: Nota
  figure: Figura
  scoring: Puntuación
  group: Grupo
  points: Puntos
  constraints: Restricciones
  needs: Requiere
  no_constraints: Sin restricciones adicionales
  all_cases: sobre todos los casos
  if: si
  and: y
  or: o

fr:
  problem: Problème
  page: Page
  time_limit: Limite de temps
  memory_limit: Limite de mémoire
  input: Entrée
  output: Sortie
  standard_input: entrée standard
  standard_output: sortie standard
  interaction: Interaction
  sample_input: Exemple d’entrée
  sample_output: Exemple de sortie
  sample_dialogue: Exemple d’interaction
  reads: Lecture
  writes: Écriture
  pass: Exécution
  note: Remarque
  figure: Figure
  scoring: Barème
  group: Groupe
  points: Points
  constraints: Contraintes
  needs: Prérequis
  no_constraints: Aucune contrainte supplémentaire
  all_cases: sur l’ensemble des cas
  if: si
  and: et
  or: ou

it:
  problem: Problema
  page: Pagina
  time_limit: Limite di tempo
  memory_limit: Limite di memoria
  input: Input
  output: Output
  standard_input: standard input
  standard_output: standard output
  interaction: Interazione
  sample_input: Esempio di input
  sample_output: Esempio di output
  sample_dialogue: Esempio di interazione
  reads: Lettura
  writes: Scrittura
  pass: Esecuzione
  note: Nota
  figure: Figura
  scoring: Punteggio
  group: Gruppo
  points: Punti
  constraints: Assunzioni
  needs: Richiede
  no_constraints: Nessuna limitazione aggiuntiva
  all_cases: su tutti i casi di test
  if: se
  and: e
  or: o

nl:
  problem: Opgave
  page: Pagina
  time_limit: Tijdslimiet
  memory_limit: Geheugenlimiet
  input: Invoer
  output: Uitvoer
  standard_input: standaardinvoer
  standard_output: standaarduitvoer
  interaction: Interactie
  sample_input: Voorbeeldinvoer
  sample_output: Voorbeelduitvoer
  sample_dialogue: Voorbeeldinteractie
  reads: Lezen
  writes: Schrijven
  pass: Uitvoering
  note: Opmerking
  figure: Figuur
  scoring: Puntentelling
  group: Groep
  points: Punten
  constraints: Randvoorwaarden
  needs: Vereist
  no_constraints: Geen verdere randvoorwaarden
  all_cases: over alle testgevallen
  if: als
  and: en
  or: of

pl:
  problem: Zadanie
  page: Strona
  time_limit: Limit czasu
  memory_limit: Limit pamięci
  input: Wejście
  output: Wyjście
  standard_input: standardowe wejście
  standard_output: standardowe wyjście
  interaction: Interakcja
  sample_input: Przykładowe wejście
  sample_output: Przykładowe wyjście
  sample_dialogue: Przykładowa interakcja
  reads: Odczyt
  writes: Zapis
  pass: Uruchomienie
  note: Uwaga
  figure: Rysunek
  scoring: Ocenianie
  group: Grupa
  points: Punkty
  constraints: Ograniczenia
  needs: Wymaga
  no_constraints: Brak dodatkowych ograniczeń
  all_cases: we wszystkich przypadkach testowych łącznie
  if: jeśli
  and: i
  or: lub

pt:
  problem: Problema
  page: Página
  time_limit: Limite de tempo
  memory_limit: Limite de memória
  input: Entrada
  output: Saída
  standard_input: entrada padrão
  standard_output: saída padrão
  interaction: Interação
  sample_input: Exemplo de entrada
  sample_output: Exemplo de saída
  sample_dialogue: Exemplo de interação
  reads: Leitura
  writes: Escrita
  pass: Execução
  note: Nota
  figure: Figura
  scoring: Pontuação
  group: Grupo
  points: Pontos
  constraints: Restrições
  needs: Requer
  no_constraints: Sem restrições adicionais
  all_cases: sobre todos os casos de teste
  if: se
  and: e
  or: ou

ru:
  problem: Задача
  page: Страница
  time_limit: Ограничение по времени
  memory_limit: Ограничение по памяти
  input: Входные данные
  output: Выходные данные
  standard_input: стандартный ввод
  standard_output: стандартный вывод
  interaction: Протокол взаимодействия
  sample_input: Пример ввода
  sample_output: Пример вывода
  sample_dialogue: Пример взаимодействия
  reads: Ввод
  writes: Вывод
  pass: Запуск
  note: Замечание
  figure: Рисунок
  scoring: Система оценки
  group: Группа
  points: Баллы
  constraints: Ограничения
  needs: Необходимые группы
  no_constraints: Без дополнительных ограничений
  all_cases: по всем наборам входных данных
  if: если
  and: и
  or: или

sv:
  problem: Problem
  page: Sida
  time_limit: Tidsgräns
  memory_limit: Minnesgräns
  input: Indata
  output: Utdata
  standard_input: standard in
  standard_output: standard ut
  interaction: Interaktion
  sample_input: Exempel på indata
  sample_output: Exempel på utdata
  sample_dialogue: Exempel på interaktion
  reads: Läs
  writes: Skriv
  pass: Körning
  note: Anmärkning
  figure: Figur
  scoring: Poängsättning
  group: Grupp
  points: Poäng
  constraints: Begränsningar
  needs: Kräver
  no_constraints: Inga ytterligare begränsningar
  all_cases: över alla testfall
  if: om
  and: och
  or: eller

ja:
  problem: 問題
  page: ページ
  time_limit: 実行時間制限
  memory_limit: メモリ制限
  input: 入力
  output: 出力
  standard_input: 標準入力
  standard_output: 標準出力
  interaction: 対話
  sample_input: 入力例
  sample_output: 出力例
  sample_dialogue: 対話例
  reads: 入力
  writes: 出力
  pass: 実行
  note: 注記
  figure: 図
  scoring: 配点
  group: グループ
  points: 得点
  constraints: 制約
  needs: 前提
  no_constraints: 追加の制約はない
  all_cases: 全テストケースの合計
  if: ただし
  and: かつ
  or: または

zh:
  problem: 题目
  page: 页码
  time_limit: 时间限制
  memory_limit: 内存限制
  input: 输入
  output: 输出
  standard_input: 标准输入
  standard_output: 标准输出
  interaction: 交互
  sample_input: 样例输入
  sample_output: 样例输出
  sample_dialogue: 样例交互
  reads: 读入
  writes: 输出
  pass: 运行
  note: 说明
  figure: 图
  scoring: 评分
  group: 子任务
  points: 分值
  constraints: 数据范围
  needs: 依赖
  no_constraints: 无额外限制
  all_cases: 所有测试数据之和
  if: 若
  and: 且
  or: 或
