"use strict";exports.id=4718,exports.ids=[4718],exports.modules={84763:((B,N,f)=>{f.d(N,{$Q:()=>D,CS:()=>b,DD:()=>a,EU:()=>M,LU:()=>o,Qj:()=>i,V0:()=>l,aY:()=>R,mG:()=>T,pI:()=>g,zH:()=>c});var U=f(43017),h=f(38220);const C=65e3,S=null,y=256,I="_Cut to fit GitHub's size limit._",_="\u200B",O=/^([ \t]*)(`{3,}(?=[^`]*$)|~{3,})(.*)$/s;function $(t){return t.replace(/<(?=!--\s*baton)/gi,`<${_}`).replace(/^([^\S\n\u2028\u2029]*)(?=\/[^\s/*][^\s/]*(?!\S))/gm,`$1${_}`)}function v(t){return t.replace(/<(?=[a-z/!?])|(?<![a-z\d])@(?=\S)|&(?=#|\w+;)|!(?=\[)|\](?=:)/gi,
`$&${_}`)}function A(t,e){const n=(t.match(/`+/g)??[]).reduce((s,u)=>Math.max(s,u.length),0);return"`".repeat(Math.max(e,n+1))}function D(t,e){if(t.length<=e)return t;const n=t.slice(0,Math.ceil(e/2)).replace(new RegExp("\\p{Cs}$","u"),""),s=t.slice(t.length-Math.floor(e/2)).replace(new RegExp("^\\p{Cs}","u"),"");return`${n}
\u2026 ${(0,U.ai)(t.length-n.length-s.length)} characters left out \u2026
${s}`}function T(t){const e=v((0,h.TN)(t)).replace(/[\\`*_[\]<>~$#]|^[-+=]|(?<=^\d+)[.)]/g,"\\$&");return $(e)}function R(t){const e=(0,h.TN)(t).replace(/<(?=!--)/g,`<${_}`)||" ",n=A(e,1),s=n.length>1?" ":"";return`${n}${s}${e}${s}${n}`}function M(t,e=""){const n=$((0,h.g$)(t)).trimEnd(),s=A(n,3);return`${s}${/^[\w+#-]*/.exec(e)?.[0]}
${n}
${s}`}function L(t,e){const[,,n="",s=""]=O.exec(t)??[];return n.startsWith(e)&&s.trim()===""}function b(t){const e=(0,h.g$)(t).split(`
`),n=[];for(let s=0;s<e.length;s++){const u=e[s]??"",[,p="",m,E=""]=O.exec(u)??[];if(!m){n.push(v(u));continue}const w=++s;for(;s<e.length&&!L(e[s]??"",m);)s++;const P=e.slice(w,s).map(x=>x.startsWith(p)?x.slice(p.length):x);n.push(M(P.join(`
`),E.trim()))}return $(n.join(`
`)).trimEnd()}function o(t,e){const n=new Set(e.map(s=>s.trim().replace(/^@/,"").toLowerCase()));return b(t).replace(new RegExp(`@${_}([\\w-]+(?:/[\\w.-]*\\w)?)`,"g"),(s,u)=>n.has(u.toLowerCase())?`@${u}`:s)}function a(t){const e=[...(0,h.TN)(t).replace(/(?<!\w)@(?=\w)/g,`@${_}`)];return e.length>y?`${e.slice(0,y-1).join("")}\u2026`:e.join("")}function i(t,e){const n=s=>s.replace(/\\(?=\|)/g,`\\${_}`).replaceAll("|","\\|");return[t,t.map(()=>"---"),...e].map(s=>`| ${s.map(n).join(" | ")} |`).join(
`
`)}function c(t,e){return`<details><summary>${v((0,h.TN)(t)).replaceAll("&","&amp;").replaceAll("<","&lt;")}</summary>

${e}

</details>`}function l(...t){return t.filter(Boolean).join(`

`)}function d(t,e,n){if(n(t)<=e)return t;const s=[];let u=e-n(`

${I}`),p="",m=0;const E=(w,P)=>(w&&`
${w}`)+`

</details>`.repeat(P);for(const w of t.slice(0,e).split(`
`)){const P=p?L(w,p)?"":p:O.exec(w)?.[2]??"",x=p?0:Number(w.startsWith("<details"))-Number(w.startsWith("</details")),k=Math.max(0,m+x);if(n(`${w}
${E(P,k)}`)>u){const G=w.slice(0,Math.max(0,(u-n(E(p,m)))/8)).replace(new RegExp("\\p{Cs}$","u"),"");G.length>200&&s.push(`${p?G:T(G)}\u2026`);break}s.push(w),u-=n(w)+1,[p,m]=[P,k]}return`${s.join(`
`)}${E(p,m)}

${I}`}function g(t,e=0){return d(t,C-e,n=>n.length)}function r(t){return d(t,S-1,Buffer.byteLength)}}),31922:((B,N,f)=>{f.d(N,{F2:()=>D,Ng:()=>v,Ur:()=>T,ji:()=>R,repositoryUrl:()=>L,serverOf:()=>$});var U=f(49735),h=f(86856),C=f(59988),S=f(67024),y=f(20110);const I=6e4,_=120,O=3;function $(o){return(o.GITHUB_SERVER_URL||"https://github.com").replace(/\/+$/,"")}function v(o,a,i=process.env){return{api:A(o,i),repo:a,token:o,server:$(i)}}function A(o,a=process.env,{bulk:i=!1}={}){const c=$(a),l=c===
"https://github.com"?"https://api.github.com":`${c}/api/v3`,d=(e,n,s,u)=>e<=_&&u<O,g={key:()=>({schedule:async()=>{}})},r=i?{}:{write:g,notifications:g},t=new(C.E.plugin(U.L,h.A))({auth:o,baseUrl:(a.GITHUB_API_URL||l).replace(/\/+$/,""),userAgent:`baton/${S.x}`,log:{debug:b,info:b,warn:b,error:b},request:{fetch:(e,n)=>fetch(e,{...n,signal:AbortSignal.timeout(I)})},retry:{retries:O,doNotRetry:[400,401,403,404,405,409,410,422,429,451]},throttle:{onRateLimit:d,onSecondaryRateLimit:d,...r}});return t.
hook.error("request",(e,n)=>{throw(0,y.W)(e,t.request.endpoint.parse(n))}),t}async function D(o){try{return(await o).data}catch(a){if(a instanceof y.y&&a.status===404)return;throw a}}async function T(o,a){for(let i=1;;i++)try{return await o({request:{retries:0}})}catch(c){if(!(c instanceof y.y)||c.status<500)throw c;await new Promise(d=>setTimeout(d,i*1e3));const l=await a();if(l!==void 0)return l;if(i>O)throw c}}function R({token:o,server:a}){const i=`http.${a}/.extraheader`,c=Number(process.env.
GIT_CONFIG_COUNT)||0;return{GIT_CONFIG_COUNT:String(c+2),[`GIT_CONFIG_KEY_${c}`]:i,[`GIT_CONFIG_VALUE_${c}`]:"",[`GIT_CONFIG_KEY_${c+1}`]:i,[`GIT_CONFIG_VALUE_${c+1}`]:`AUTHORIZATION: basic ${M(o)}`}}function M(o){return Buffer.from(`x-access-token:${o}`).toString("base64")}function L({server:o,repo:a}){return`${o}/${a.owner}/${a.repo}`}function b(){}}),35091:((B,N,f)=>{f.d(N,{Cr:()=>O,DQ:()=>g,E4:()=>$,Ex:()=>c,Iw:()=>R,MU:()=>i,ZA:()=>l,lB:()=>A,rR:()=>v,rZ:()=>o,xI:()=>I,xL:()=>y});var U=f(84763),
h=f(31922),C=f(20110);const S="github-actions[bot]";function y(r){return`<!-- baton:${r.replace(/[^\w/.:-]|-(?=-)/gu,t=>t==="-"?"%2D":encodeURIComponent(t))} -->`}function I(r,t,e){const n=e?`<!-- baton-note ${Buffer.from(JSON.stringify(e)).toString("base64")} -->
`:"",s=`${y(r)}
${n}`;return s+(0,U.pI)(t,s.length)}const _=/^<!-- baton:\S+ -->\r?\n?(?:<!-- baton-note (\S+) -->\r?\n?)?/;function O(r,t){try{return t.parse(JSON.parse(Buffer.from(_.exec(r??"")?.[1]??"","base64").toString()))}catch{return}}function $(r){return _.exec(r??"")?.[0]??""}function v(r){return(r??"").replace(_,"")}async function A(r,t){const{api:e,repo:n}=r,{issue:s,key:u,body:p}=t,m=async E=>(await e.rest.issues.createComment({...n,issue_number:s,body:I(u,p),...E})).data;return await D(r,t)??T(await(0,h.
Ur)(m,()=>M(r,s,u)))}async function D(r,{issue:t,key:e,body:n}){const{api:s,repo:u}=r,p=I(e,n),m=await M(r,t,e),E=m&&m.body!==p?await(0,h.F2)(s.rest.issues.updateComment({...u,comment_id:m.id,body:p})):m;return E&&T(E)}function T({id:r,html_url:t}){return{id:r,url:t}}async function*R({api:r,repo:t},e){const n=r.paginate.iterator(r.rest.issues.listComments,{...t,issue_number:e,per_page:100});for await(const{data:s}of n)yield*s}async function M(r,t,e){for await(const n of R(r,t))if(await i(r.api,n,
e))return n}async function L({api:r,repo:t},{id:e,isOnLine:n}){const s={...t,comment_id:e},u=n?await unlessMissing(r.rest.pulls.getReviewComment(s)):await unlessMissing(r.rest.issues.getComment(s));if(!u)return;const p="pull_request_url"in u?u.pull_request_url:u.issue_url;return{user:u.user?.login??"",body:u.body??"",issue:Number(p.split("/").at(-1)),at:Date.parse(u.created_at),isEdited:u.updated_at!==u.created_at}}function b({at:r}){return r+999}function o(r){return typeof r=="string"&&r.startsWith(
"<!-- baton:")}async function a(r,t){const e=[];for await(const{body:n}of R(r,t))e.push(.../^<!-- baton:(\S+) -->/.exec(n??"")?.slice(1)??[]);return e}async function i(r,{body:t,user:e},n){return t?.startsWith(y(n))===!0&&c(r,e)}async function c(r,t){return t!==null&&(t.login===S||t.login===await g(r))}async function l(r,t,e){for(const n of t)if(await i(r,n,e))return n}const d=new WeakMap;function g(r){const t=d.get(r)??r.rest.users.getAuthenticated().then(({data:e})=>e.login,async e=>{if(!(e instanceof
C.y)||e.status!==403)throw e;return(await r.graphql("{ viewer { login } }")).viewer.login});return d.set(r,t),t}}),24718:((B,N,f)=>{f.d(N,{R8:()=>b,yD:()=>R,Xc:()=>M,fk:()=>v,SA:()=>T,zo:()=>D,pf:()=>O,Gm:()=>L,Ec:()=>A});var U=f(88343),h=f(31922),C=f(35091),S=f(75571),y=f(20110);async function I({api:o},a,i){try{return await o.graphql(a,i)}catch(c){if(c instanceof S.yo)throw c;const l=(0,S.bD)(c).replace(/^.*errors:\s*- /s,""),d=/not accessible/.test(l)?"The token lacks a permission.":void 0;throw new y.
y(422,`GitHub refused a GraphQL call: ${l.slice(0,500)}`,d,c)}}const _=`query ($owner: String!, $repo: String!, $number: Int!, $after: String) {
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
fragment said on PullRequestReviewComment { fullDatabaseId body authorAssociation author { __typename login } }`;async function*O(o,a){for(let i=null,c=!0;c;){const l=await I(o,_,{...o.repo,number:a,after:i}),{nodes:d,pageInfo:g}=l.repository.pullRequest.reviewThreads;for(const{id:r,line:t,originalLine:e,resolvedBy:n,opening:s,latest:u,...p}of d){const[m]=s.nodes;m&&(yield{...p,id:m.fullDatabaseId,node:r,line:t??e??void 0,resolvedBy:n?.login,first:$(m),replies:u.nodes.filter(E=>E.fullDatabaseId!==
m.fullDatabaseId).map($),replyCount:u.totalCount-1})}({endCursor:i,hasNextPage:c}=g)}}function $({body:o,author:a,authorAssociation:i}){const c=a&&{login:a.__typename==="Bot"?`${a.login}[bot]`:a.login};return{body:o,user:c,association:i}}async function v(o,{node:a}){await I(o,"mutation ($node: ID!) { resolveReviewThread(input: {threadId: $node}) { thread { id } } }",{node:a})}async function A({api:o,repo:a},i){const c={...a,pull_number:i.number},l=(0,C.xI)(i.key,i.body),d=async()=>{const t={...c,
since:i.since.toISOString(),per_page:100},n=(await o.paginate(o.rest.pulls.listReviewComments,t)).filter(s=>s.in_reply_to_id===i.thread);return(0,C.ZA)(o,n,i.key)},g=async t=>(await o.rest.pulls.createReplyForReviewComment({...c,comment_id:i.thread,body:l,...t})).data,r=await d()??await(0,h.Ur)(g,d);return r.body!==l&&await o.rest.pulls.updateReviewComment({...a,comment_id:r.id,body:l}),{id:r.id,url:r.html_url}}async function*D({api:o,repo:a},i){const c={...a,pull_number:i,per_page:100};for await(const{
data:l}of o.paginate.iterator(o.rest.pulls.listReviews,c))yield*l}function T(o){return`review/${o}`}async function R(o,a,i){const c=[];for await(const l of D(o,a)){if(!await(0,C.MU)(o.api,l,T(i)))continue;const{id:d,html_url:g,body:r}=l;c.push({id:d,url:g,body:r,...(0,C.Cr)(r,U.Ikc({commit:U.YjP().regex(/^[0-9a-f]+$/)}))})}return c}function M({api:o,repo:a},i,c){const{number:l,commit:d,body:g}=i,r=i.comments.map(t=>({...t,side:"RIGHT",start_side:t.start_line===void 0?void 0:"RIGHT"}));return(0,h.
Ur)(async t=>{const e={...a,pull_number:l,commit_id:d,body:g,comments:r,...t},{data:n}=await o.rest.pulls.createReview({...e,event:"COMMENT"});return{id:n.id,url:n.html_url}},c)}async function L({api:o,repo:a},i,c,l){await o.rest.pulls.updateReview({...a,pull_number:i,review_id:c,body:l})}async function*b({api:o,repo:a},i){const c={...a,pull_number:i,per_page:100};for await(const{data:l}of o.paginate.iterator(o.rest.pulls.listFiles,c))yield*l}})};
