# Joins the frame, the styles and the scripts into the one file that every report starts from.
set(scripts data.js names.js elements.js places.js charts.js table.js grid_columns.js grid.js run.js submission.js
            gradebook.js searches.js main.js)
set(styles style.css tables.css dialog.css print.css)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${styles} ${scripts})
set(style "")
set(script "\"use strict\";\n")
foreach(part IN ITEMS style script)
  foreach(name IN LISTS ${part}s)
    file(READ ${name} text)
    string(APPEND ${part} "${text}")
  endforeach()
endforeach()
configure_file(frame.html "${PROJECT_BINARY_DIR}/share/gavel/report.html" @ONLY)
