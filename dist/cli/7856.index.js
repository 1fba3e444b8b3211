"use strict";exports.id=7856,exports.ids=[7856],exports.modules={84763:(function(j,U,_){_.d(U,{$Q:()=>B,CS:()=>l,DD:()=>i,EU:()=>D,LU:()=>r,Qj:()=>u,V0:()=>y,aY:()=>N,mG:()=>S,pI:()=>h,zH:()=>d});var b=_(43017),E=_(38220);const C=65e3,A=null,T=256,M="_Cut to fit GitHub's size limit._",m="\u200B",w=/^([ \t]*)(`{3,}(?=[^`]*$)|~{3,})(.*)$/s;function $(e){return e.replace(/<(?=!--\s*baton)/gi,`<${m}`).replace(/^([^\S\n\u2028\u2029]*)(?=\/[^\s/*][^\s/]*(?!\S))/gm,`$1${m}`)}function v(e){return e.replace(/<(?=[a-z/!?])|(?<![a-z\d])@(?=\S)|&(?=#|\w+;)|!(?=\[)|\](?=:)/gi,
`$&${m}`)}function P(e,s){const t=(e.match(/`+/g)??[]).reduce((n,o)=>Math.max(n,o.length),0);return"`".repeat(Math.max(s,t+1))}function B(e,s){if(e.length<=s)return e;const t=e.slice(0,Math.ceil(s/2)).replace(new RegExp("\\p{Cs}$","u"),""),n=e.slice(e.length-Math.floor(s/2)).replace(new RegExp("^\\p{Cs}","u"),"");return`${t}
\u2026 ${(0,b.ai)(e.length-t.length-n.length)} characters left out \u2026
${n}`}function S(e){const s=v((0,E.TN)(e)).replace(/[\\`*_[\]<>~$#]|^[-+=]|(?<=^\d+)[.)]/g,"\\$&");return $(s)}function N(e){const s=(0,E.TN)(e).replace(/<(?=!--)/g,`<${m}`)||" ",t=P(s,1),n=t.length>1?" ":"";return`${t}${n}${s}${n}${t}`}function D(e,s=""){const t=$((0,E.g$)(e)).trimEnd(),n=P(t,3);return`${n}${/^[\w+#-]*/.exec(s)?.[0]}
${t}
${n}`}function a(e,s){const[,,t="",n=""]=w.exec(e)??[];return t.startsWith(s)&&n.trim()===""}function l(e){const s=(0,E.g$)(e).split(`
`),t=[];for(let n=0;n<s.length;n++){const o=s[n]??"",[,c="",g,O=""]=w.exec(o)??[];if(!g){t.push(v(o));continue}const f=++n;for(;n<s.length&&!a(s[n]??"",g);)n++;const I=s.slice(f,n).map(R=>R.startsWith(c)?R.slice(c.length):R);t.push(D(I.join(`
`),O.trim()))}return $(t.join(`
`)).trimEnd()}function r(e,s){const t=new Set(s.map(n=>n.trim().replace(/^@/,"").toLowerCase()));return l(e).replace(new RegExp(`@${m}([\\w-]+(?:/[\\w.-]*\\w)?)`,"g"),(n,o)=>t.has(o.toLowerCase())?`@${o}`:n)}function i(e){const s=[...(0,E.TN)(e).replace(/(?<!\w)@(?=\w)/g,`@${m}`)];return s.length>T?`${s.slice(0,T-1).join("")}\u2026`:s.join("")}function u(e,s){const t=n=>n.replace(/\\(?=\|)/g,`\\${m}`).replaceAll("|","\\|");return[e,e.map(()=>"---"),...s].map(n=>`| ${n.map(t).join(" | ")} |`).join(
`
`)}function d(e,s){return`<details><summary>${v((0,E.TN)(e)).replaceAll("&","&amp;").replaceAll("<","&lt;")}</summary>

${s}

</details>`}function y(...e){return e.filter(Boolean).join(`

`)}function p(e,s,t){if(t(e)<=s)return e;const n=[];let o=s-t(`

${M}`),c="",g=0;const O=(f,I)=>(f&&`
${f}`)+`

</details>`.repeat(I);for(const f of e.slice(0,s).split(`
`)){const I=c?a(f,c)?"":c:w.exec(f)?.[2]??"",R=c?0:Number(f.startsWith("<details"))-Number(f.startsWith("</details")),W=Math.max(0,g+R);if(t(`${f}
${O(I,W)}`)>o){const x=f.slice(0,Math.max(0,(o-t(O(c,g)))/8)).replace(new RegExp("\\p{Cs}$","u"),"");x.length>200&&n.push(`${c?x:S(x)}\u2026`);break}n.push(f),o-=t(f)+1,[c,g]=[I,W]}return`${n.join(`
`)}${O(c,g)}

${M}`}function h(e,s=0){return p(e,C-s,t=>t.length)}function L(e){return p(e,A-1,Buffer.byteLength)}}),31922:(function(j,U,_){_.d(U,{F2:()=>B,Ng:()=>v,Ur:()=>S,ji:()=>N,repositoryUrl:()=>a,serverOf:()=>$});var b=_(49735),E=_(86856),C=_(59988),A=_(67024),T=_(20110);const M=6e4,m=120,w=3;function $(r){return(r.GITHUB_SERVER_URL||"https://github.com").replace(/\/+$/,"")}function v(r,i,u=process.env){return{api:P(r,u),repo:i,token:r,server:$(u)}}function P(r,i=process.env,{bulk:u=!1}={}){const d=$(i),
y=d==="https://github.com"?"https://api.github.com":`${d}/api/v3`,p=(s,t,n,o)=>s<=m&&o<w,h={key:()=>({schedule:async()=>{}})},L=u?{}:{write:h,notifications:h},e=new(C.E.plugin(b.L,E.A))({auth:r,baseUrl:(i.GITHUB_API_URL||y).replace(/\/+$/,""),userAgent:`baton/${A.x}`,log:{debug:l,info:l,warn:l,error:l},request:{fetch:(s,t)=>fetch(s,{...t,signal:AbortSignal.timeout(M)})},retry:{retries:w,doNotRetry:[400,401,403,404,405,409,410,422,429,451]},throttle:{onRateLimit:p,onSecondaryRateLimit:p,...L}});return e.
hook.error("request",(s,t)=>{throw(0,T.W)(s,e.request.endpoint.parse(t))}),e}async function B(r){try{return(await r).data}catch(i){if(i instanceof T.y&&i.status===404)return;throw i}}async function S(r,i){for(let u=1;;u++)try{return await r({request:{retries:0}})}catch(d){if(!(d instanceof T.y)||d.status<500)throw d;await new Promise(p=>setTimeout(p,u*1e3));const y=await i();if(y!==void 0)return y;if(u>w)throw d}}function N({token:r,server:i}){const u=`http.${i}/.extraheader`,d=Number(process.env.
GIT_CONFIG_COUNT)||0;return{GIT_CONFIG_COUNT:String(d+2),[`GIT_CONFIG_KEY_${d}`]:u,[`GIT_CONFIG_VALUE_${d}`]:"",[`GIT_CONFIG_KEY_${d+1}`]:u,[`GIT_CONFIG_VALUE_${d+1}`]:`AUTHORIZATION: basic ${D(r)}`}}function D(r){return Buffer.from(`x-access-token:${r}`).toString("base64")}function a({server:r,repo:i}){return`${r}/${i.owner}/${i.repo}`}function l(){}}),35091:(function(j,U,_){_.d(U,{Cr:()=>$,DQ:()=>s,E4:()=>v,Ex:()=>h,Iw:()=>D,MU:()=>p,ZA:()=>L,lB:()=>B,rR:()=>P,rZ:()=>d,xI:()=>m,xL:()=>M});var b=_(
84763),E=_(31922),C=_(20110),A=_(8708);const T="github-actions[bot]";function M(t){return`<!-- baton:${t.replace(/[^\w/.:-]|-(?=-)/gu,n=>n==="-"?"%2D":encodeURIComponent(n))} -->`}function m(t,n,o){const c=o?`<!-- baton-note ${Buffer.from(JSON.stringify(o)).toString("base64")} -->
`:"",g=`${M(t)}
${c}`;return g+(0,b.pI)(n,g.length)}const w=/^<!-- baton:\S+ -->\r?\n?(?:<!-- baton-note (\S+) -->\r?\n?)?/;function $(t,n){try{return n.parse(JSON.parse(Buffer.from(w.exec(t??"")?.[1]??"","base64").toString()))}catch{return}}function v(t){return w.exec(t??"")?.[0]??""}function P(t){return(t??"").replace(w,"")}async function B(t,n){const{api:o,repo:c}=t,{issue:g,key:O,body:f,note:I}=n,R=async W=>(await o.rest.issues.createComment({...c,issue_number:g,body:m(O,f,I),...W})).data;return await S(t,n)??
N(await(0,E.Ur)(R,()=>a(t,g,O)))}async function S(t,{issue:n,key:o,body:c,note:g}){const{api:O,repo:f}=t,I=m(o,c,g),R=await a(t,n,o),W=R&&R.body!==I?await(0,E.F2)(O.rest.issues.updateComment({...f,comment_id:R.id,body:I})):R;return W&&N(W)}function N({id:t,html_url:n}){return{id:t,url:n}}async function*D({api:t,repo:n},o){const c=t.paginate.iterator(t.rest.issues.listComments,{...n,issue_number:o,per_page:100});for await(const{data:g}of c)yield*g}async function a(t,n,o){for await(const c of D(t,
n))if(await p(t.api,c,o))return c}async function l(t,{id:n,isOnLine:o}){const{api:c,repo:g}=t,O={...g,comment_id:n},f=o?await unlessMissing(c.rest.pulls.getReviewComment(O)):await unlessMissing(c.rest.issues.getComment(O));if(!f)return;const I="pull_request_url"in f?f.pull_request_url:f.issue_url;return{user:f.user?.login??"",body:f.body??"",issue:Number(I.split("/").at(-1)),at:Date.parse(f.created_at),isEdited:await i(t,f)}}const r="query ($id: ID!) { node(id: $id) { ... on Comment { lastEdited\
At } } }";async function i(t,n){return n.updated_at===n.created_at?!1:(await graphql(t,r,{id:n.node_id})).node?.lastEditedAt!==null}function u({at:t}){return t+999}function d(t){return typeof t=="string"&&t.startsWith("<!-- baton:")}async function y(t,n){const o=[];for await(const{body:c}of D(t,n))o.push(.../^<!-- baton:(\S+) -->/.exec(c??"")?.slice(1)??[]);return o}async function p(t,{body:n,user:o},c){return n?.startsWith(M(c))===!0&&h(t,o)}async function h(t,n){return n!==null&&(n.login===T||
n.login===await s(t))}async function L(t,n,o){for(const c of n)if(await p(t,c,o))return c}const e=new WeakMap;function s(t){const n=e.get(t)??t.rest.users.getAuthenticated().then(({data:o})=>o.login,async o=>{if(!(o instanceof C.y)||o.status!==403)throw o;return(await t.graphql("{ viewer { login } }")).viewer.login});return e.set(t,n),n}}),8708:(function(j,U,_){_.d(U,{U:()=>C});var b=_(75571),E=_(20110);async function C({api:A},T,M){try{return await A.graphql(T,M)}catch(m){if(m instanceof b.yo)throw m;
const w=(0,b.bD)(m).replace(/^.*errors:\s*- /s,""),$=/not accessible/.test(w)?"The token lacks a permission.":void 0;throw new E.y(422,`GitHub refused a GraphQL call: ${w.slice(0,500)}`,$,m)}}}),57856:(function(j,U,_){_.d(U,{Ec:()=>$,Gm:()=>N,R8:()=>D,SA:()=>P,Xc:()=>S,fk:()=>w,pf:()=>M,yD:()=>B,zo:()=>v});var b=_(88343),E=_(31922),C=_(35091),A=_(8708);const T=`query ($owner: String!, $repo: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $repo) {
    pullRequest(number: $number) {
      reviewThreads(first: 50, after: $after) {
        pageInfo { hasNextPage endCursor }
        nodes {
          id path line originalLine isOutdated isResolved resolvedBy { login }
          opening: comments(first: 1) { nodes { ...said } }
          latest: comments(last: 20) { totalCount nodes { ...said } }
        }
      }
    }
  }
}
fragment said on PullRequestReviewComment { fullDatabaseId body authorAssociation author { __typename login } }`;async function*M(a,l){for(let r=null,i=!0;i;){const u=await(0,A.U)(a,T,{...a.repo,number:l,after:r}),{nodes:d,pageInfo:y}=u.repository.pullRequest.reviewThreads;for(const{id:p,line:h,originalLine:L,resolvedBy:e,opening:s,latest:t,...n}of d){const[o]=s.nodes;o&&(yield{...n,id:o.fullDatabaseId,node:p,line:h??L??void 0,resolvedBy:e?.login,first:m(o),replies:t.nodes.filter(c=>c.fullDatabaseId!==
o.fullDatabaseId).map(m),replyCount:t.totalCount-1})}({endCursor:r,hasNextPage:i}=y)}}function m({body:a,author:l,authorAssociation:r}){const i=l&&{login:l.__typename==="Bot"?`${l.login}[bot]`:l.login};return{body:a,user:i,association:r}}async function w(a,{node:l}){await(0,A.U)(a,"mutation ($node: ID!) { resolveReviewThread(input: {threadId: $node}) { thread { id } } }",{node:l})}async function $({api:a,repo:l},r){const i={...l,pull_number:r.number},u=(0,C.xI)(r.key,r.body),d=async()=>{const h={
...i,since:r.since.toISOString(),per_page:100},e=(await a.paginate(a.rest.pulls.listReviewComments,h)).filter(s=>s.in_reply_to_id===r.thread);return(0,C.ZA)(a,e,r.key)},y=async h=>(await a.rest.pulls.createReplyForReviewComment({...i,comment_id:r.thread,body:u,...h})).data,p=await d()??await(0,E.Ur)(y,d);return p.body!==u&&await a.rest.pulls.updateReviewComment({...l,comment_id:p.id,body:u}),{id:p.id,url:p.html_url}}async function*v({api:a,repo:l},r){const i={...l,pull_number:r,per_page:100};for await(const{
data:u}of a.paginate.iterator(a.rest.pulls.listReviews,i))yield*u}function P(a){return`review/${a}`}async function B(a,l,r){const i=[];for await(const u of v(a,l)){if(!await(0,C.MU)(a.api,u,P(r)))continue;const{id:d,html_url:y,body:p}=u;i.push({id:d,url:y,body:p,...(0,C.Cr)(p,b.Ikc({commit:b.YjP().regex(/^[0-9a-f]+$/)}))})}return i}function S({api:a,repo:l},r,i){const{number:u,commit:d,body:y}=r,p=r.comments.map(h=>({...h,side:"RIGHT",start_side:h.start_line===void 0?void 0:"RIGHT"}));return(0,E.
Ur)(async h=>{const L={...l,pull_number:u,commit_id:d,body:y,comments:p,...h},{data:e}=await a.rest.pulls.createReview({...L,event:"COMMENT"});return{id:e.id,url:e.html_url}},i)}async function N({api:a,repo:l},r,i,u){await a.rest.pulls.updateReview({...l,pull_number:r,review_id:i,body:u})}async function*D({api:a,repo:l},r){const i={...l,pull_number:r,per_page:100};for await(const{data:u}of a.paginate.iterator(a.rest.pulls.listFiles,i))yield*u}})};
