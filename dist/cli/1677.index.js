"use strict";exports.id=1677,exports.ids=[1677],exports.modules={84763:(function(z,W,t){t.d(W,{$Q:()=>L,CS:()=>n,DD:()=>_,EU:()=>h,LU:()=>a,Qj:()=>s,V0:()=>p,aY:()=>m,mG:()=>A,pI:()=>C,zH:()=>E});var y=t(43017),g=t(38220);const $=65e3,k=null,R=256,x="_Cut to fit GitHub's size limit._",c="\u200B",D=/^([ \t]*)(`{3,}(?=[^`]*$)|~{3,})(.*)$/s;function I(w){return w.replace(/<(?=!--\s*baton)/gi,`<${c}`).replace(/^([^\S\n\u2028\u2029]*)(?=\/[^\s/*][^\s/]*(?!\S))/gm,`$1${c}`)}function b(w){return w.replace(/<(?=[a-z/!?])|(?<![a-z\d])@(?=\S)|&(?=#|\w+;)|!(?=\[)|\](?=:)/gi,
`$&${c}`)}function P(w,v){const e=(w.match(/`+/g)??[]).reduce((o,M)=>Math.max(o,M.length),0);return"`".repeat(Math.max(v,e+1))}function L(w,v){if(w.length<=v)return w;const e=w.slice(0,Math.ceil(v/2)).replace(new RegExp("\\p{Cs}$","u"),""),o=w.slice(w.length-Math.floor(v/2)).replace(new RegExp("^\\p{Cs}","u"),"");return`${e}
\u2026 ${(0,y.ai)(w.length-e.length-o.length)} characters left out \u2026
${o}`}function A(w){const v=b((0,g.TN)(w)).replace(/[\\`*_[\]<>~$#]|^[-+=]|(?<=^\d+)[.)]/g,"\\$&");return I(v)}function m(w){const v=(0,g.TN)(w).replace(/<(?=!--)/g,`<${c}`)||" ",e=P(v,1),o=e.length>1?" ":"";return`${e}${o}${v}${o}${e}`}function h(w,v=""){const e=I((0,g.g$)(w)).trimEnd(),o=P(e,3);return`${o}${/^[\w+#-]*/.exec(v)?.[0]}
${e}
${o}`}function O(w,v){const[,,e="",o=""]=D.exec(w)??[];return e.startsWith(v)&&o.trim()===""}function n(w){const v=(0,g.g$)(w).split(`
`),e=[];for(let o=0;o<v.length;o++){const M=v[o]??"",[,S="",K,F=""]=D.exec(M)??[];if(!K){e.push(b(M));continue}const B=++o;for(;o<v.length&&!O(v[o]??"",K);)o++;const H=v.slice(B,o).map(Y=>Y.startsWith(S)?Y.slice(S.length):Y);e.push(h(H.join(`
`),F.trim()))}return I(e.join(`
`)).trimEnd()}function a(w,v){const e=new Set(v.map(o=>o.trim().replace(/^@/,"").toLowerCase()));return n(w).replace(new RegExp(`@${c}([\\w-]+(?:/[\\w.-]*\\w)?)`,"g"),(o,M)=>e.has(M.toLowerCase())?`@${M}`:o)}function _(w){const v=[...(0,g.TN)(w).replace(/(?<!\w)@(?=\w)/g,`@${c}`)];return v.length>R?`${v.slice(0,R-1).join("")}\u2026`:v.join("")}function s(w,v){const e=o=>o.replace(/\\(?=\|)/g,`\\${c}`).replaceAll("|","\\|");return[w,w.map(()=>"---"),...v].map(o=>`| ${o.map(e).join(" | ")} |`).join(
`
`)}function E(w,v){return`<details><summary>${b((0,g.TN)(w)).replaceAll("&","&amp;").replaceAll("<","&lt;")}</summary>

${v}

</details>`}function p(...w){return w.filter(Boolean).join(`

`)}function j(w,v,e){if(e(w)<=v)return w;const o=[];let M=v-e(`

${x}`),S="",K=0;const F=(B,H)=>(B&&`
${B}`)+`

</details>`.repeat(H);for(const B of w.slice(0,v).split(`
`)){const H=S?O(B,S)?"":S:D.exec(B)?.[2]??"",Y=S?0:Number(B.startsWith("<details"))-Number(B.startsWith("</details")),Z=Math.max(0,K+Y);if(e(`${B}
${F(H,Z)}`)>M){const q=B.slice(0,Math.max(0,(M-e(F(S,K)))/8)).replace(new RegExp("\\p{Cs}$","u"),"");q.length>200&&o.push(`${S?q:A(q)}\u2026`);break}o.push(B),M-=e(B)+1,[S,K]=[H,Z]}return`${o.join(`
`)}${F(S,K)}

${x}`}function C(w,v=0){return j(w,$-v,e=>e.length)}function N(w){return j(w,k-1,Buffer.byteLength)}}),93278:(function(z,W,t){t.d(W,{G3:()=>D,Gj:()=>R,kA:()=>I,lJ:()=>c,zJ:()=>x});var y=t(58500),g=t(75571);const $=30;let k=!1;function R(){return process.stdin.isTTY===!0&&process.stderr.isTTY===!0}async function x(){k&&(process.stdin.setRawMode(!0).resume(),await(0,y.setTimeout)($),await(0,y.setImmediate)(),process.stdin.pause().setRawMode(!1)),k=!0}async function c(b,P,L=!1){if(P.yes)return!0;if(!R())
throw new g.eb(`there is no terminal to ask: ${b}`,"Add --yes to go ahead.");return I((A,m)=>A.confirm({message:b,initialValue:L,output:m}))}async function D(b,P){return(P.yes===!0||R())&&c(b,P,!0)}async function I(b){const P=await t.e(6170).then(t.bind(t,26170));await x();const L=await b(P,process.stderr);if(typeof L=="symbol")throw new g.cJ("cancelled");return L}}),36312:(function(z,W,t){t.r(W),t.d(W,{compile:()=>b,updateReply:()=>P});var y=t(43017),g=t(38220),$=t(68465),k=t(66875),R=t(42962),
x=t(6696),c=t(54321),D=t(68682),I=t(45764);const b=async(L,{check:A})=>{const m=await(0,c.U8)(),h=(0,k.V)(m,{check:A}),O=h.written.length+h.removed.length>0,n=(0,y.U9)(h.workflows.length,"workflow");return P(m,h,[O?`Compiled ${n}. Commit the result.`:`${n}, up to date.`])};function P(L,A,m,h={}){const{written:O,removed:n,diagnostics:a,faults:_,warnings:s}=A,E=!(0,R.C)(a)&&_.length===0,p=C=>(0,D.pS)(L,C),j=[...a.length>0?[(0,x.DO)(a,{pathOf:p,colors:$.i,columns:process.stdout.columns}),""]:[],...O.
map(C=>`${$.i.green("wrote")}   ${(0,g.g$)(C)}`),...n.map(C=>`${$.i.red("removed")} ${(0,g.g$)(C)}`),...s.map(C=>`${$.i.yellow("warning")}: ${(0,g.g$)(C)}`),..._.map(({message:C})=>`${$.i.red("error")}: ${(0,g.g$)(C)}`),...new Set(_.map(({fix:C})=>C)),...A.workflows.filter(({workflow:C})=>!C).map(({entry:C})=>`${(0,g.g$)(C)} does not compile.`),...E?m:[]];return{json:{ok:E,written:O,removed:n,faults:_,warnings:s,diagnostics:(0,x.Jc)(a),...h},text:j.join(`
`),exitCode:E?I.d.done:I.d.failed}}}),81677:(function(z,W,t){t.r(W),t.d(W,{init:()=>wt});var y=t(75571),g=t(17336),$=t(76760),k=t(38220),R=t(36830),x=t(90352),c=t(44117),D=t(54321),I=t(86151);async function b({root:l,cwd:r,read:i},f){const d=new R.TU(l),u=async U=>await d.text(["status","--porcelain","-uall","--",U])!=="",T=[(0,D.hH)(i)?.path??[],c.o8,`${x.hk}/baton*`,x.tx].flat(),G=[];for(const U of[...T,...I.E.map($.posix.dirname)])(T.includes(U)&&f.some(nt=>nt.startsWith(U.replace("*","")))||
await u(U))&&G.push(U);if(G.length===0)return;const Q=(0,$.relative)(r,l).split($.sep),V=G.map(U=>$.posix.join(...Q,U)).map(U=>/^[\w./-]+$/.test(U)?U:(0,k.x)(U)).join(" "),X=await d.text(["diff","--cached","--name-only"])!=="";return`git add ${V} && git commit -m 'Set up Baton'${X?` -- ${V}`:""} && git push`}var P=t(38815),L=t(81087),A=t(68682),m=t(61930),h=t(45120),O=t(1593);function n(l,r){const i=a(l,r);return!(0,L.hA)(l)&&(0,A.Dl)(l).every(({builtin:d})=>d)&&(i.set((0,h.cy)(O.W9),(0,h.el)(O.
W9,O.Gs)),(0,m.s)(l,(0,h.cy)(O.W9))||i.set((0,h.cy)(`${O.W9}.test`),O.gG)),i}function a({read:l,settings:r},i){const f=(0,D.hH)(l),d=r.github.builtins,u=[...new Set([...d,...(i.builtins??[]).map(h.XG)])];let T=f?.text??O.yy;return i.backend&&(T=_(T,["backend"],i.backend)),i.testCommand&&(T=_(T,["inputs","test_command"],i.testCommand)),i.approvals&&(T=_(T,["github","approvals"],i.approvals)),u.some(G=>!d.includes(G))&&(T=_(T,["github","builtins"],u)),new Map(T===f?.text?[]:[[f?.path??"baton.yaml",
T]])}function _(l,[r,i],f){const d=(0,P.Tp)(l,{logLevel:"silent"});return(0,P.jh)(d.contents)?(i&&!(0,P.jh)(d.get(r))&&d.set(r,d.createNode({})),d.setIn(i?[r,i]:[r],Array.isArray(f)?d.createNode(f,{flow:!0}):f),d.toString({lineWidth:0,flowCollectionPadding:!1})):`${l}
${(0,P.As)({[r]:i?{[i]:f}:f})}`.trimStart()}var s=t(74859),E=t(66875),p=t(93278),j=t(35091),C=t(17450),N=t(43069),w=t(69563),v=t(20110);const e=6;async function o(l,r){const i=await Promise.all(r.map(f=>(0,w.LS)(l,f)));return r.filter((f,d)=>i[d]!=="reviewed")}async function M(l,r,i,f){if(i.length>e)throw new y.yo(`an environment takes at most ${e} reviewers`,"Name a team, as org/team.");const d=await Promise.all(i.map(u=>(0,w.dQ)(l,u)));try{for(const u of r)await(0,w.Wk)(l,u,d,f.github.preventSelfReview);
return!0}catch(u){if(u instanceof v.y&&u.status===422&&/billing plan/i.test(u.message))return!1;throw u}}function S({secret:l=[]}){const r=l.find(f=>!process.env[f]?.trim());if(r===void 0)return;const i=/^[A-Z_][A-Z0-9_]*$/.test(r)?r:"that name";throw new y.eb(`--secret takes the name of a variable, and none is set under ${i}`)}async function K({root:l,settings:r},i,f){const d={environments:[],secrets:[],allowedPulls:!1,needsCommentApprovals:!1,warnings:[]},u=async(V,X,U)=>{try{return await U()}catch(J){
if(X||!(J instanceof y.yo))throw J;d.warnings.push(`${V}: ${J.message}. ${J.hint??""}`.trim());return}},T=f.reviewer??f.secret;if(!T&&!((f.yes||(0,p.Gj)())&&await(0,C.findRepository)(l)&&await(0,C.findToken)()))return d;const G=await u("nothing was set on GitHub",T,async()=>{const V=await(0,C.connectFromCheckout)(l);if(await(0,N.qc)(V))return V;throw new y.yo("only an admin of the repository can set its secrets and reviewers","Use an admin's token.")});if(!G)return d;const Q={github:G,settings:r,
loaded:i,workflows:i.flatMap(({workflow:V})=>V??[]),flags:f,done:d};return await u("no secret was set",f.secret,()=>F(Q)),await u("Actions were not allowed to open pull requests",!1,()=>H(Q)),await u("the environments were not set up",f.reviewer,()=>Y(Q)),d}async function F(l){const{github:r,flags:i,done:f}=l,u=i.secret?.map(T=>({name:T,value:process.env[T]??""}))??((0,p.Gj)()&&!i.yes?await B(l):[]);for(const{name:T,value:G}of u){const{setRepositorySecret:Q}=await Promise.all([t.e(4768),t.e(6832)]).
then(t.bind(t,6832));await Q(r,T,G.trim()),f.secrets.push(T)}}async function B({github:l,workflows:r,settings:i,flags:f}){const d=(0,s.gg)(r,i).filter(({isModelKey:U})=>U),[{anyOf:u=[]}={}]=d.length>0?await(0,s.Jm)(l,d):[],T=`${l.repo.owner}/${l.repo.repo}`,G=u.find(U=>process.env[U]?.trim());if(G&&await(0,p.G3)(`Store your ${G} as a secret of ${T}? All who can push there can use it.`,f))return[{name:G,value:process.env[G]??""}];if(!u[0])return[];const Q=`Paste a key to store as a secret of ${T}\
 (${u.join(" or ")}), or press Enter to skip`,V=(await(0,p.kA)((U,J)=>U.password({message:Q,output:J}))).trim();if(V==="")return[];if(u.length===1)return[{name:u[0],value:V}];const X=u.map(U=>({value:U}));return[{name:await(0,p.kA)((U,J)=>U.select({message:"Which is it?",options:X,output:J})),value:V}]}async function H({github:l,workflows:r,settings:i,flags:f,done:d}){const u=(0,s.vl)(r,i);if(!u||await(0,N.xp)(l))return;const T=`${u.name} opens pull requests. Allow GitHub Actions to create and a\
pprove them?`;await(0,p.G3)(T,f)&&(await(0,N.fK)(l),d.allowedPulls=!0)}async function Y({github:l,loaded:r,settings:i,flags:f,done:d}){const u=await o(l,(0,s.M2)(r,i));if(u.length===0)return;const T=f.reviewer?.flatMap(Q=>Q.split(","))??[await(0,j.DQ)(l.api)],G=`Make ${T.join(", ")} the required reviewer of ${u.join(", ")} on GitHub?`;!f.reviewer&&!await(0,p.G3)(G,f)||(await M(l,u,T,i)?d.environments=u:d.needsCommentApprovals=!0)}var Z=t(10765),tt=t(24673);const q=["fix","address","implement","f\
ix-ci","auto-code-review","triage","weekly-report"],ot=["fix","address"];function at(l){const r=(0,A.Dl)(l).filter(({builtin:i})=>i);return q.flatMap(i=>{const f=r.find(u=>u.name===i)?.entry,d=f&&(0,tt.G)(f,l.read).workflow?.description;return d?[{name:i,description:d}]:[]})}async function it({root:l,read:r},i){const f=(0,tt.G)(`${c.sD}parts/test-command.yaml`,r).workflow?.steps[0]?.action;if(f?.type!=="terminal")throw new Error("parts/test-command no longer begins with its command");const{exitCode:d,
stdout:u}=await(0,Z.R)({script:f.command.script,cwd:l,env:i});return d===0?u.trim():""}var rt=t(33829),ct=t(85227);async function ut(l,r){if(r.yes||!(0,p.Gj)()||(0,L.hA)(l))return{builtins:r.builtin};const{settings:i}=l,f=r.builtin??await lt(l),d=i.backend?void 0:await dt(l),u=f.length>0&&i.inputs.test_command===void 0;return{builtins:f,backend:d,testCommand:u?await ft(l):void 0}}function lt(l){const r=at(l).map(({name:d,description:u})=>({value:d,hint:u})),i=ot.filter(d=>r.some(({value:u})=>u===
d)),f="Which built-in workflows should run on GitHub?";return(0,p.kA)((d,u)=>d.multiselect({message:f,options:r,initialValues:i,required:!1,output:u}))}function dt({settings:l}){const r=(0,ct.VS)(l,process.env)?.name,f=[...new Set([...rt.m9,...Object.keys(l.backends)])].map(u=>({value:u,hint:u===r?"found on this machine":void 0})),d="Which agent should do the model steps?";return(0,p.kA)((u,T)=>u.select({message:d,options:f,initialValue:r,output:T}))}async function ft(l){const r=(0,k.TN)(await it(
l,process.env)),i=r?"Which command runs the tests?":"Which command runs the tests? None was found.",f=await(0,p.kA)((d,u)=>d.text({message:i,initialValue:r,output:u}));return f.trim()===r?void 0:f.trim()}var pt=t(36312),et=t(65181);const mt="Add the skill that teaches coding agents to write and run workflows?",ht="This repository's plan has no required reviewers, so approvals are by comment: anyone with write access can answer `/baton approve`, unless the step lists its `approvers`.",_t="CI on B\
aton's pull requests waits until someone with write access approves its runs. To have it start by itself, give Baton an App's token in github.token.",wt=async(l,r)=>{const i=await(0,D.U8)();if(!(0,g.Z6)(i.root))throw new y.yo(`${i.cwd} is not in a git repository`,"Run `git init` first.");if(r.skill&&!(r.builtin||r.reviewer||r.secret))return gt(i);S(r);const f=n(i,await ut(i,r)),d=r.skill||!(0,I.sC)(i.root)&&await(0,p.G3)(mt,r);let{project:u,update:T}=await st(i,new Map([...f,...d?(0,I.ns)(i.root):
[]]));const G=await K(u,T.workflows,r);G.needsCommentApprovals&&({project:u,update:T}=await st(u,a(u,{approvals:"comment"}),T));const Q=await(0,et.examine)({}),V=T.workflows.flatMap(({workflow:Ot})=>Ot??[]),X=[...Et(G),`
${(0,et.verdictText)(Q)}`,...(0,s.vl)(V,u.settings)?[`
${_t}`]:[],...await yt(u,T)],{environments:U,secrets:J,warnings:nt}=G,vt={...T,warnings:[...T.warnings,...nt]};return(0,pt.updateReply)(u,vt,X,{environments:U,secrets:J,checks:Q})};function gt({root:l}){const r=(0,I.ns)(l);(0,L.vB)(l,r);const i=[...r.keys()],f=i.length>0?i.map(d=>`wrote   ${d}`).join(`
`):"The skill is installed.";return{json:{ok:!0,written:i},text:f}}async function st({root:l},r,i){(0,L.vB)(l,r);const f=await(0,D.U8)(),d=(0,E.V)(f),u=[...new Set([...i?.written??[],...r.keys(),...d.written])];return{project:f,update:{...d,written:u,removed:[...i?.removed??[],...d.removed]}}}function Et({secrets:l,allowedPulls:r,environments:i,needsCommentApprovals:f}){return[...l.map(d=>`The repository now has the secret ${d}.`),...r?["Actions may now open pull requests."]:[],...i.map(d=>`The \
environment ${d} now has required reviewers.`),...f?[ht]:[]]}async function yt(l,{written:r,removed:i}){if(r.length+i.length===0)return[`
The files are up to date.`];const f=await b(l,r),d=l.settings.github.builtins.includes("fix")?"  Then comment on an issue: /fix (it works once these files are on the default branch)":r.includes((0,h.cy)(O.W9))&&`  baton run ${O.W9}  # or from the Actions tab`,u=[f&&`  ${f}`,d].flatMap(T=>T||[]);return u.length>0?[`
Next:`,...u]:[]}}),35091:(function(z,W,t){t.d(W,{Cr:()=>I,DQ:()=>v,E4:()=>b,Ex:()=>C,Iw:()=>h,MU:()=>j,ZA:()=>N,lB:()=>L,rR:()=>P,rZ:()=>E,xI:()=>c,xL:()=>x});var y=t(84763),g=t(31922),$=t(20110),k=t(8708);const R="github-actions[bot]";function x(e){return`<!-- baton:${e.replace(/[^\w/.:-]|-(?=-)/gu,o=>o==="-"?"%2D":encodeURIComponent(o))} -->`}function c(e,o,M){const S=M?`<!-- baton-note ${Buffer.from(JSON.stringify(M)).toString("base64")} -->
`:"",K=`${x(e)}
${S}`;return K+(0,y.pI)(o,K.length)}const D=/^<!-- baton:\S+ -->\r?\n?(?:<!-- baton-note (\S+) -->\r?\n?)?/;function I(e,o){try{return o.parse(JSON.parse(Buffer.from(D.exec(e??"")?.[1]??"","base64").toString()))}catch{return}}function b(e){return D.exec(e??"")?.[0]??""}function P(e){return(e??"").replace(D,"")}async function L(e,o){const{api:M,repo:S}=e,{issue:K,key:F,body:B,note:H}=o,Y=async Z=>(await M.rest.issues.createComment({...S,issue_number:K,body:c(F,B,H),...Z})).data;return await A(e,o)??
m(await(0,g.Ur)(Y,()=>O(e,K,F)))}async function A(e,{issue:o,key:M,body:S,note:K}){const{api:F,repo:B}=e,H=c(M,S,K),Y=await O(e,o,M),Z=Y&&Y.body!==H?await(0,g.F2)(F.rest.issues.updateComment({...B,comment_id:Y.id,body:H})):Y;return Z&&m(Z)}function m({id:e,html_url:o}){return{id:e,url:o}}async function*h({api:e,repo:o},M){const S=e.paginate.iterator(e.rest.issues.listComments,{...o,issue_number:M,per_page:100});for await(const{data:K}of S)yield*K}async function O(e,o,M){for await(const S of h(e,
o))if(await j(e.api,S,M))return S}async function n(e,{id:o,isOnLine:M}){const{api:S,repo:K}=e,F={...K,comment_id:o},B=M?await unlessMissing(S.rest.pulls.getReviewComment(F)):await unlessMissing(S.rest.issues.getComment(F));if(!B)return;const H="pull_request_url"in B?B.pull_request_url:B.issue_url;return{user:B.user?.login??"",body:B.body??"",issue:Number(H.split("/").at(-1)),at:Date.parse(B.created_at),isEdited:await _(e,B)}}const a="query ($id: ID!) { node(id: $id) { ... on Comment { lastEdited\
At } } }";async function _(e,o){return o.updated_at===o.created_at?!1:(await graphql(e,a,{id:o.node_id})).node?.lastEditedAt!==null}function s({at:e}){return e+999}function E(e){return typeof e=="string"&&e.startsWith("<!-- baton:")}async function p(e,o){const M=[];for await(const{body:S}of h(e,o))M.push(.../^<!-- baton:(\S+) -->/.exec(S??"")?.slice(1)??[]);return M}async function j(e,{body:o,user:M},S){return o?.startsWith(x(S))===!0&&C(e,M)}async function C(e,o){return o!==null&&(o.login===R||
o.login===await v(e))}async function N(e,o,M){for(const S of o)if(await j(e,S,M))return S}const w=new WeakMap;function v(e){const o=w.get(e)??e.rest.users.getAuthenticated().then(({data:M})=>M.login,async M=>{if(!(M instanceof $.y)||M.status!==403)throw M;return(await e.graphql("{ viewer { login } }")).viewer.login});return w.set(e,o),o}}),8708:(function(z,W,t){t.d(W,{U:()=>$});var y=t(75571),g=t(20110);async function $({api:k},R,x){try{return await k.graphql(R,x)}catch(c){if(c instanceof y.yo)throw c;
const D=(0,y.bD)(c).replace(/^.*errors:\s*- /s,""),I=/not accessible/.test(D)?"The token lacks a permission.":void 0;throw new g.y(422,`GitHub refused a GraphQL call: ${D.slice(0,500)}`,I,c)}}}),82164:(function(z,W,t){t.d(W,{B_:()=>L,Dk:()=>A,E5:()=>m,Nx:()=>c,SM:()=>I,Ui:()=>O,ph:()=>$,qk:()=>h,u_:()=>P,w8:()=>b});var y=t(77043),g=t(10397);function $(n){const a=new WeakMap;return _=>{const s=a.get(_)??{value:n(_)};return a.set(_,s),s.value}}const k=({when:n})=>n!==void 0&&(0,y.A)(n).some(({kind:a})=>a===
"item"),R=$(n=>[{...n,forEach:void 0,dependsOn:[],after:[],runIf:"success",when:k(n)?n.when:void 0}]),x=new WeakMap,c=$(n=>{if(!n.forEach)return n;const a={...n,when:k(n)?void 0:n.when,retry:{maxAttempts:1,delay:0},onFail:"abort",onTimeout:void 0,timeout:void 0,fallbacks:[],standIn:void 0,degrade:void 0,artifacts:[],once:!1,passIfOutputContains:void 0};return x.set(a,R(n)),a}),D=$(n=>[{...n,after:[],runIf:"success"}]);function I(n,a={kind:"primary"}){const{action:_,forEach:s,standIn:E}=n;return s?
{type:"each",forEach:s,steps:x.get(n)??[]}:a.kind==="fallback"?n.fallbacks[a.index]??_:a.kind==="stand_in"&&E?{type:"stand_in",steps:D(E)}:(0,g.i)(_)?a.kind==="skill"?{...b(_,a.chosen),skill:a.skill}:a.kind==="primary"?b(b(_,a.chosen),a):_:_}function b(n,{model:a,backend:_}={}){return _!==void 0?{...n,backend:_,model:a,templates:void 0}:a===void 0?n:{...n,model:a}}function P(n){return n.type==="workflow"||"steps"in n}function L(n){return n.type==="each"||n.type==="stand_in"?n.steps:(0,g.c9)(n)}const A=$(
n=>{const a=new Map(n.map(({id:_})=>[_,[]]));for(const _ of n)for(const s of new Set(_.after))a.get(s)?.push(_.id);return a}),m=$(n=>{const a=new Map;for(const{step:_,parents:s}of(0,g.GG)(n.steps))s.some((p,j)=>p.action.type==="workflow"&&p.standIn!==(s[j+1]??_))||a.set(_.id,[...s,_].map(({id:p})=>p));return a}),h=$(n=>{const a=({step:s,path:E})=>m(n).get(s.id)?.join("/")===E,_=[...(0,g.GG)(n.steps)].filter(s=>s.step.action.type==="approve"&&a(s));return new Set(_.map(({step:s})=>s.id))}),O=$(n=>n.
action.type==="approve"||(0,g.c9)(n.action).some(O))}),45120:(function(z,W,t){t.d(W,{Rj:()=>I,XG:()=>P,cy:()=>c,el:()=>D,mU:()=>b,xs:()=>L});var y=t(38815),g=t(75571),$=t(19044),k=t(44117),R=t(71387),x=t(1593);function c(m){return`${k.o8}/${m}.yaml`}function D(m,h){return(0,y.As)({name:m})+h}function I(m,h){const O=x.QT.get(h);if(!O)throw new g.yo(`there is no template "${h}"`,(0,R.a)(h,x.QT.keys()));return new Map([[c(m),D(m,O(m))]])}function b(m,h){const O=P(h),n=new Map([[c(m),A($.C.get(`${O}\
.yaml`)??"",m)]]),a=$.C.get(`${O}.test.yaml`);return a===void 0?n:n.set(c(`${m}.test`),a)}function P(m){const h=m.replace(k.sD,""),O=[...$.C.keys()].flatMap(n=>/^([\w-]+)\.yaml$/.exec(n)?.[1]??[]);if(!O.includes(h))throw new g.yo(`there is no built-in workflow "${h}"`,(0,R.a)(h,O));return h}function L(m,h){if(!/^[a-z0-9][a-z0-9-]{0,63}$/.test(h))throw new g.yo(`"${h}" cannot name a workflow`,"Use lower-case letters, digits and hyphens, at most 64.");const n=[...(0,k.D)(`${k.o8}/${h}`),c(`${h}.te\
st`)].find(a=>m.read(a)!==void 0);if(n)throw new g.yo(`${n} exists already`,"Choose another name.")}function A(m,h){const O=(0,y.Tp)(m).get("name",!0),[n=0,a=0]=(0,y.jn)(O)&&O.range||[];return m.slice(0,n)+(0,y.As)(h).trimEnd()+m.slice(a)}}),86151:(function(z,W,t){t.d(W,{E:()=>P,h7:()=>h,ns:()=>m,pX:()=>n,sC:()=>A});var y=t(73024),g=t(76760),$=t(38815),k=t(75571),R=t(19044),x=t(67024),c=t(62759),D=t(93209);const I="skills/baton-workflows/SKILL.md",b=[".claude",".agents"],P=b.map(a=>`${a}/${I}`),
L="scripts/baton.cjs";function A(a){return[...b,".github"].some(_=>(0,y.existsSync)((0,g.join)(a,_,I)))}function m(a){const _=P.filter(s=>!(0,y.existsSync)((0,g.join)(a,s)));return new Map(_.map(s=>[s,R.C.get(I)??""]))}function h(){const a=(0,D.Z)();if(!(0,y.existsSync)((0,g.join)(a,"dist/cli/index.js")))throw new k.yo("this copy of Baton has no dist/ to export","Run `npm run bundle` in its source.");const _=(0,c.mz)(a,"docs").filter(E=>E.endsWith(".md")),s=["action.yml","LICENSE",...(0,c.mz)(a,
"dist"),..._];return new Map([["SKILL.md",O(R.C.get(I)??"")],[L,`require("./dist/cli/index.js");
`],...s.map(E=>[`scripts/${E}`,(0,y.readFileSync)((0,g.join)(a,E),"utf8")])])}function O(a){const _=(0,$.As)({version:x.x,metadata:{openclaw:{requires:{bins:["node","git","bash"]}}}}),s=["Baton is inside this skill, and needs no install. Wherever a command begins with `baton`, run",`\`node SKILL_FOLDER/${L}\` in its place, from the git repository that you work in. SKILL_FOLDER is the`,"folder that holds this file. The manual is in `scripts/docs/`."].join(`
`);return a.replace(/\n---\n\n(#.*\n)/,(E,p)=>`
${_}---

${p}
${s}
`)}function n(a,_){if(!(0,y.existsSync)(a)||(0,y.readdirSync)(a).length===0)return[];if(!(0,y.existsSync)((0,g.join)(a,L)))throw new k.yo(`${a} holds other files`,"Name a new or empty folder, or an earlier export.");return["scripts/dist","scripts/docs"].flatMap(s=>(0,c.mz)(a,s)).filter(s=>!_.has(s))}}),1593:(function(z,W,t){t.d(W,{Gs:()=>$,QT:()=>b,W9:()=>y,gG:()=>k,yy:()=>g});const y="hello",g=`# Baton's settings. Every key is optional.

# The model or agent CLI for llm and agent steps: anthropic, openai, claude, codex, copilot, gemini or opencode.
# On GitHub its key is a repository secret, such as ANTHROPIC_API_KEY.
# backend: claude

# The budget of a workflow that sets none.
# resources: {max_tokens: 2000000, max_time: 7200, max_api_calls: 500}

# Run \`baton compile\` after a change here.
github:
  runs_on: ubuntu-latest
  # "environment" asks an environment's required reviewers. Use "comment" where your plan has none.
  approvals: environment
`,$=`description: Look at the repository in parallel, and ask for an approval if told to

inputs:
  - name: who
    description: Whom to greet
    default: world
  - name: ask
    description: Stop for an approval
    type: boolean
    default: false

steps:
  - id: files
    command: git ls-files | wc -l | tr -d ' '

  - id: latest
    command: git log -1 --format=%s

  - id: greet
    depends_on: [files, latest]
    command: |
      echo "Hello, {{who}}. Files: {{files.output}}. Latest commit: {{latest.output}}."

  - id: sign-off
    type: approve
    depends_on: [greet]
    when: "{{ask}} == true"
    prompt: "{{greet.output}} Go on?"

  - id: finish
    depends_on: [sign-off]
    command: echo Approved.

outputs:
  - name: greeting
    value: "{{greet.output}}"
`,k=`# Run these with \`baton test\`. The pull request check runs them too.
cases:
  - name: greets without asking
    inputs: {who: Ada}
    expect:
      steps:
        greet: {output_contains: "Hello, Ada."}
        sign-off: skipped

  - name: finishes once approved
    inputs: {ask: true}
    decisions: [approve]
    expect:
      steps: {finish: success}
`,R=`description: Two commands, one after the other

inputs:
  - name: who
    default: world

steps:
  - id: greet
    command: echo "Hello, {{who}}"

  - id: shout
    depends_on: [greet]
    command: echo {{greet.output}} | tr a-z A-Z

outputs:
  - name: greeting
    value: "{{shout.output}}"
`,x=`description: Build, write release notes, and publish once a person approves

steps:
  - id: build
    command: echo "Put your build and test commands here."

  - id: notes
    type: agent
    depends_on: [build]
    toolsets: [read, terminal]
    prompt: Write release notes for the commits since the last tag.

  - id: sign-off
    type: approve
    depends_on: [notes]
    prompt: |
      Publish with these notes?

      {{notes.output}}

  - id: publish
    depends_on: [sign-off]
    # secrets: [NPM_TOKEN]
    command: echo "Put your publish command here."

resources: {max_tokens: 500000, max_time: 1800, max_api_calls: 100}
`,c=`description: Summarise the week's commits every Monday

trigger:
  type: cron
  schedule: "7 8 * * 1"
  timezone: UTC

steps:
  - id: commits
    command: git log --since="1 week ago" --format="%an %s"

  - id: summary
    depends_on: [commits]
    when: "{{commits.output}} != null"
    prompt: |
      Summarise these commits in five bullet points:

      {{commits.output}}

outputs:
  - name: summary
    value: "{{summary.output}}"
`,D=`description: Review each pull request and comment on it

trigger:
  type: event
  event: pull_request

steps:
  - id: review
    type: agent
    toolsets: [read, terminal]
    prompt: Review what branch {{pr.head}} changes against {{pr.base}}. List only real faults.

  - id: post
    type: comment
    depends_on: [review]
    body: "{{review.output}}"

resources: {max_tokens: 500000, max_time: 1800, max_api_calls: 100}
`,I=P=>`description: Make a change that a comment asks for, until the tests pass

trigger: /${P}

inputs:
  - name: request
    description: What to change

steps:
  - id: work
    type: loop
    max_iterations: 3
    steps:
      - id: change
        type: agent
        prompt: "{{request}}"
      - id: tests
        type: gate
        command: npm test

  - id: propose
    type: open_pr
    depends_on: [work]
    title: "{{request}}"

resources: {max_tokens: 2000000, max_time: 7200, max_api_calls: 500}
`,b=new Map([["basic",()=>R],["release",()=>x],["schedule",()=>c],["pull-request",()=>D],["command",I]])}),61930:(function(z,W,t){t.d(W,{k:()=>A,s:()=>L});var y=t(75571),g=t(22322),$=t(5396),k=t(77120),R=t(44117),x=t(71387),c=t(9339);const D=["name","files","inputs","env","event","pr","last_run","stubs","decisions","expect"],I=["status","path","steps","outputs","waiting","files"],b=["status","output","output_contains","attempts","iterations","via"],P=["approve","revise","reject","answer","resume",
"skip","abort","force-pass","reset-iteration"];function L({read:s},E){const p=E.replace(R.YN,"");for(const j of(0,R.D)(`${p}.test`)){const C=s(j);if(C!==void 0)return{path:j,text:C}}}function A({path:s,text:E},p){const j=(0,$.c)(s,E,N=>m(p,N)),C=a(Array.isArray(j)?j:n(j,s,["cases"]).cases);if(C.length===0)throw new y.yo(`${s} has no cases`,"List them under `cases:`.");return C.map((N,w)=>{const v=(0,c.e1)((0,c.u4)(N)&&N.name||`case ${w+1}`),e=`${s}, "${v}"`,o=n(N,e,D),{number:M,base:S="main",head:K=""}=n(
o.pr,`${e}: pr`,["number","base","head"]);return{name:v,files:o.files===void 0?void 0:_(n(o.files,`${e}: files`)),inputs:n(o.inputs,`${e}: inputs`),env:_(n(o.env,`${e}: env`)),origin:{event:o.event,pr:o.pr?{number:Number(M??1),base:(0,c.e1)(S),head:(0,c.e1)(K)}:void 0},lastOutputs:n(o.last_run,`${e}: last_run`),stubs:(0,g.Y)(o.stubs??null,p,`${e}: stubs`).stubs,decisions:a(o.decisions).map(F=>O(F,`${e}: decisions`)),expect:h(o.expect,`${e}: expect`)}})}function m(s,E){const[p,...j]=E.slice(E.findIndex(
N=>D.includes(String(N))));return p==="inputs"?(0,k.AF)(s,j):p==="stubs"?(0,g.Q)(j):p!=="expect"?p!=="event"&&(p!=="last_run"||j.length<2):j.includes("contains")||j.includes("output_contains")||j.length<=(j[0]==="steps"?3:2)}function h(s,E){const{status:p,path:j,steps:C,outputs:N,waiting:w,files:v}=n(s,E,I),e=([o,M])=>[o,typeof M=="string"?{status:M.toLowerCase()}:n(M,`${E}: ${o}`,b)];return{status:p===void 0?void 0:(0,c.e1)(p).toLowerCase(),path:a(j).map(c.e1),steps:Object.fromEntries(Object.entries(
n(C,`${E}: steps`)).map(e)),outputs:n(N,`${E}: outputs`),waiting:w===void 0?void 0:a(w).map(c.e1),files:n(v,`${E}: files`)}}function O(s,E){const p=n(typeof s=="string"?{[s]:null}:s,E,[...P,"step"]),[j,C]=P.filter(N=>Object.hasOwn(p,N));if(!j||C)throw new y.yo(`${E}: each needs exactly one of ${P.join(", ")}`);return{choice:j,text:(0,c.e1)(p[j]??null)||void 0,step:p.step?(0,c.e1)(p.step):void 0}}function n(s,E,p){if(s==null)return{};if(!(0,c.u4)(s))throw new y.yo(`${E} must be a mapping of names\
 to values`);const j=p&&Object.keys(s).find(C=>!p.includes(C)&&!C.startsWith("x-"));if(p&&j!==void 0)throw new y.yo(`${E}: "${j}" is not known here`,(0,x.a)(j,p));return s}function a(s){return Array.isArray(s)?s:s==null?[]:[s]}function _(s){return Object.fromEntries(Object.entries(s).map(([E,p])=>[E,(0,c.e1)(p)]))}}),22322:(function(z,W,t){t.d(W,{Q:()=>b,Y:()=>P});var y=t(75571),g=t(82164),$=t(9417),k=t(60492),R=t(71387),x=t(10397),c=t(9339);const D=["output","fail","tokens"],I=[...D,"files"];function b([
,...A]){const[m,...h]=typeof A[0]=="number"?A.slice(1):A;return m===void 0||m==="files"||h.length===0&&(m==="output"||m==="fail")}function P(A,m,h){if(A!==null&&!(0,c.u4)(A))throw new y.yo(`${h} must map step ids to answers`,"For example: review: APPROVED");const O=[...(0,x.GG)(m.steps)],n=new Map([...O.map(({step:s})=>[s.id,s]).reverse(),...O.map(({path:s,step:E})=>[s,E])]),a=[],_=Object.entries(A??{}).map(([s,E])=>{const p=n.get(s);if(!p&&!(0,$.FJ)(s)&&!(s==="prepare"&&(m.prepare||(0,x.gv)(m).
length>0)))throw new y.yo(`${h}: ${m.name} has no step "${s}"`,(0,R.a)(s,[...n.keys()],"`baton plan` lists the steps."));p&&(0,g.Ui)(p)&&a.push(s);const C=(Array.isArray(E)&&E.length>0?E:[E]).map(v=>L(v,`${h}: the stub for ${s}`)),N=p?.action.type==="user_input"?p.action.options:[],w=C.find(({output:v,fail:e})=>N.length>0&&!e&&!N.includes(v));if(w)throw new y.yo(`${h}: "${w.output}" is not an option of ${s}`,(0,R.a)(w.output,N));return[s,C]});return{stubs:Object.fromEntries(_),ignored:a}}function L(A,m){
if(!(0,c.u4)(A)||!D.some(p=>Object.hasOwn(A,p)))return{output:(0,c.e1)(A)};const h=Object.keys(A).find(p=>!I.includes(p));if(h!==void 0)throw new y.yo(`${m} has the unknown key "${h}"`,(0,R.a)(h,I));const{output:O="",fail:n=null,tokens:a=null,files:_}=A,s=a===null?void 0:(0,k.$J)((0,c.e1)(a));if(a!==null&&!(s!==void 0&&s>=0))throw new y.yo(`${m} has tokens that are not a number`,"For example: tokens: 1200");const E=n===null?!1:(0,k.yG)((0,c.e1)(n))??(0,c.e1)(n);if(_!==void 0&&!(0,c.u4)(_))throw new y.
yo(`${m} has files that are not a mapping`,"For example: files: {notes.txt: some text}");return{output:(0,c.e1)(O),fail:E===!0?"its stub says to fail":E||void 0,tokens:s,files:_&&Object.fromEntries(Object.entries(_).map(([p,j])=>[p,(0,c.e1)(j)]))}}}),66875:(function(z,W,t){t.d(W,{V:()=>R});var y=t(73662),g=t(81087),$=t(90352);const k="github.pages publishes the dashboard, with every run's inputs, outputs and logs. The site is public, even for a private repository, unless your plan restricts it.";
function R(x,{check:c=!1}={}){const{root:D,settings:I}=x,b=c||I.github.action?new Map:(0,y.SH)(D);(0,g.vB)(D,b);const{workflows:P,files:L}=(0,g.Fr)(x),A=(0,g.xm)(x,c?L:L.filter(({state:n})=>n==="foreign")),m=A.some(({path:n})=>n.startsWith($.tx)),h=c?[]:(0,g.z7)(L.filter(({path:n})=>!(m&&n===$.ni)));(0,g.vB)(D,new Map(h));const O=[...h,...b];return{workflows:P,written:O.filter(([,n])=>n!==null).map(([n])=>n),removed:O.filter(([,n])=>n===null).map(([n])=>n),diagnostics:(0,g.o)(P),faults:A,warnings:I.
github.pages&&!c?[k]:[]}}}),5396:(function(z,W,t){t.d(W,{c:()=>k});var y=t(92472),g=t(67040),$=t(64062);function k(R,x,c=()=>!1){const D=new g.kL(R,x),I=D.attempt(()=>(0,$.h)(D));D.throwIfFailed();const b=(P,L)=>P.kind==="scalar"?(0,y.aB)(P,c(L)):P.kind==="list"?P.items.map((A,m)=>b(A,[...L,m])):Object.fromEntries(P.entries.map(({key:A,value:m})=>[A.text,b(m,[...L,A.text])]));return I?b(I,[]):null}})};
