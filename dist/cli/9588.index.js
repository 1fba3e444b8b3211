"use strict";exports.id=9588,exports.ids=[9588],exports.modules={79588:((v,_,s)=>{s.r(_),s.d(_,{Ajv2019:()=>d.Ajv2019,Ajv2020:()=>j.Ajv2020});var d=s(60878),j=s(52210)})};
