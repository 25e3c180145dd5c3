<problem>
<names><name language="english" value="A"/></names>
<statements><statement type="application/x-tex" path="a.h"/></statements>
<judging input-file="a.in" output-file="" run-count="2"><testset name="tests">
<time-limit>1000</time-limit><memory-limit>268435456</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test method="manual" sample="true" group="1" points="30"/>
<test method="generated" cmd="a 1 'b c'" group="2" points="70"/></tests>
<groups><group name="1" points-policy="each-test"/>
<group name="2" points-policy="complete-group"><dependencies><dependency group="1"/></dependencies></group></groups>
</testset></judging>
<files><resources><file path="a.h"/><file path="a.cpp"><assets><asset name="solution"/></assets></file></resources>
<executables><executable><source path="a.cpp" type="cpp.g++17"/></executable></executables></files>
<assets><checker><source path="a.cpp"/></checker><interactor><source path="a.cpp"/></interactor>
<validators><validator><source path="a.cpp"/><testset><input-path-pattern>tests/%02d</input-path-pattern>
<tests><test verdict="invalid"/></tests></testset></validator></validators>
<solutions><solution tag="main"><source path="a.cpp" type="python.3"/>
<extra-tags><extra-tag group="1" tag="accepted"/></extra-tags></solution></solutions></assets>
</problem>
