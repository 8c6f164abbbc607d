"""Words that most technical manuals use. They tell short blocks apart, which length alone cannot."""

# Each Chinese word is cut to at most two characters, which is what blocks are searched for.
COMMON_WORDS = """
access:访问 add:添加,增加,新增 additional:其他,额外,附加 address:地址 advanced:高级,进阶 after:之后,后
algorithm:算法 all:所有,全部 allocate:分配 allow:允许 also:也,还 always:始终,总是 api:接口 appendix:附录
application:应用 architecture:架构 argument:参数 attribute:属性 authentication:认证,验证 automatic:自动
available:可用 avoid:避免 background:背景,后台 basic:基本,基础 because:因为,由于 before:之前,前
block:块,阻塞 branch:分支 buffer:缓冲,缓存 build:构建,编译 but:但 byte:字节 cache:缓存 calculate:计算
call:调用 callback:回调 certificate:证书 change:更改,修改,变更,改变 channel:通道,信道 check:检查,确认
choose:选择 class:类 clear:清除,清空 click:点击,单击 client:客户 clock:时钟 close:关闭 cluster:集群 code:代码
command:命令,指令 common:常见,通用,常用 communication:通信 compatible:兼容 compile:编译 complete:完成,完整
component:组件 compute:计算 concept:概念 conclusion:总结,结论 condition:条件 configuration:配置 configure:配置
confirm:确认 connect:连接 console:制台 contain:包含 container:容器 content:内容,目录 context:下文
contribute:贡献 control:控制 convert:转换 copy:复制,拷贝 create:创建,新建 current:当前,目前,电流
custom:自定,定制 data:数据 database:据库 debug:调试 default:默认 define:定义 definition:定义 delete:删除
dependency:依赖 deploy:部署 deprecate:弃用,废弃 describe:描述,介绍 description:描述,说明 design:设计
detail:详细,详情,细节 detect:检测 develop:开发 developer:开发 development:开发 device:设备 different:不同
direct:直接 directory:目录 disable:禁用,关闭 document:文档 documentation:文档 download:下载 driver:驱动
dynamic:动态 each:每 element:元素 enable:启用,使能,开启 encrypt:加密 ensure:确保 environment:环境
error:错误,报错 event:事件 example:示例,例如,样例,例子 exception:异常 execute:执行 exit:退出 export:导出
extension:扩展 external:外部 fail:失败 failure:失败 succeed:成功
faq:常见 feature:功能,特性,特征 field:字段 figure:图 file:文件
finally:最后 first:首先,第一,首次 fix:修复,固定 flag:标志 folder:件夹 following:以下,如下,下列,下面
format:格式 framework:框架 frequency:频率 function:函数,功能 generate:生成 get:获取,获得 global:全局 group:组
guide:指南 handle:处理,句柄 hardware:硬件 header:头 help:帮助 high:高 host:主机 how:如何 however:但,然而
if:如果,若 image:镜像,图像,图片 implement:实现 implementation:实现 import:导入 include:包括,包含 index:索引
information:信息 initialization:初始 initialize:初始 input:输入 install:安装 installation:安装 instance:实例
interface:接口,界面 internal:内部 interrupt:中断 introduce:介绍,引入 introduction:简介,介绍,概述
issue:问题 key:密钥,键 language:语言 last:最后 latest:最新 layer:层 length:长度 level:级,电平 library:库
license:许可 limit:限制 limitation:限制,局限 link:链接 list:列表,列出 load:加载 local:本地,局部 lock:锁
log:日志 low:低 main:主 manage:管理 management:管理 manual:手动,手册 maximum:最大,最多 memory:内存,存储
message:消息 method:方法,方式 migrate:迁移 minimum:最小,最少 mode:模式 model:模型 modify:修改 module:模块
monitor:监视,监控 more:更多 multiple:多个 must:必须 name:名 need:需 network:网络 new:新 next:下一,接下,后续
node:节点 not:不,未,无,没 note:注意,备注,说明 number:数量,编号,个数,数字 object:对象 old:旧 only:仅,只
open:打开 operation:操作,运算 optimize:优化 option:选项 optional:可选 or:或 order:顺序 other:其他,其它,其余
otherwise:否则 output:输出 overview:概述,概览,简介 package:包 page:页 parameter:参数 password:密码 path:路径
performance:性能 permission:权限 platform:平台 please:请 plugin:插件 pointer:指针 port:端口,移植
power:电源,功耗 prepare:准备 prerequisite:前提,准备,先决 principle:原理,原则 print:打印 priority:优先
problem:问题 process:进程,过程,处理,流程 program:程序,编程 project:项目,工程 protect:保护 protocol:协议
provide:提供 query:查询 question:问题 queue:队列 quick:快速 range:范围 read:读 receive:接收,收到
recommend:建议,推荐 reduce:减少,降低 refer:参考,参阅,参见 reference:参考,引用 register:注册,寄存 related:相关
release:发布,释放 remove:移除,删除 rename:命名 replace:替换,取代 repository:仓库 request:请求 require:需,要求
requirement:要求,需求 reset:复位,重置 resource:资源 response:响应 restart:重启 result:结果 return:返回
rule:规则 run:运行,执行 same:相同,同一,一样 save:保存 script:脚本 search:搜索,查找 second:第二,秒
section:节 secure:安全 security:安全 see:参考,参阅,参见,详见 select:选择 send:发送 server:服务 service:服务
set:设置 setup:设置,安装 share:共享 signal:信号 simple:简单 single:单 size:大小 software:软件 source:源
specify:指定 speed:速度 stack:栈 standard:标准 start:开始,启动,入门 state:状态 static:静态 status:状态 step:步
stop:停止 storage:存储 store:存储,保存 string:符串 structure:结构 submit:提交 success:成功
summary:总结,摘要,小结 support:支持 switch:切换 syntax:语法 system:系统 table:表 target:目标 task:任务
template:模板 terminal:终端 test:测试 then:然后,则 therefore:因此,所以 thread:线程 three:三 time:时间
timeout:超时 timer:定时 tip:提示,技巧 tool:工具 train:训练 transmit:发送,传输,发射 trigger:触发
troubleshoot:故障,排查 tutorial:教程 two:两,二 type:类型 uninstall:卸载 update:更新 upgrade:升级 upload:上传
usage:用法,使用 use:使用 user:用户 value:值 variable:变量 verify:验证,校验 version:版本 view:查看 wait:等待
warning:警告 when:时 why:为什,为何 workflow:流程 write:写
"""

# Each of these has senses that Chinese tells apart, so two translations of it are no inconsistency.
SEVERAL_SENSES = """
access address area argument base block board body call case change channel character check class code
condition content context control current data description detail display driver effect end entry extension
fact feature figure flag form format frame function group handle head header host image information input
instruction interface introduction issue item key kind level limit line link list location mark master matter
method mode model name note number operation option order output package page part path pattern period place
point port position power problem procedure process program purpose question range rate record reference
register release requirement result return role rule run sample scale scope section series set setting setup
sign size solution source space specification state statement step structure subject support switch system
table target term test thing time type unit usage value view way work
"""
