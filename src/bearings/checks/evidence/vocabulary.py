"""The words by which tasks and commit subjects are compared."""

from enum import Enum, auto


class Action(Enum):
    """What a task asks for, as its first verb tells."""

    ADD = auto()
    CHANGE = auto()
    REMOVE = auto()
    COMMIT = auto()
    MERGE = auto()
    CHECK = auto()
    SHIP = auto()
    THINK = auto()
    NOTHING = auto()


# A change to the code does not show that somebody checked, shipped or decided something.
NOT_BY_CODE = (Action.CHECK, Action.SHIP, Action.THINK, Action.MERGE, Action.COMMIT)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


VERBS = {
    Action.ADD: _words(
        "add create implement write build introduce define expose extract generate author make set setup scaffold "
        "provide develop draft port crear agregar añadir implementar criar adicionar créer ajouter erstellen "
        "добавить создать 添加 新增 创建 創建 新建 实现 實現 编写"
    ),
    Action.CHANGE: _words(
        "fix update revise change improve refactor rewrite adjust extend enhance modify finish complete continue "
        "resume execute apply use wire enable configure handle address resolve start begin do convert "
        "polish integrate replace move rename migrate support optimize clean document upgrade bump install"
    ),
    Action.REMOVE: _words("remove delete drop retire deprecate revert disable skip eliminar remover 删除 刪除 移除"),
    Action.COMMIT: _words("commit committing land"),
    Action.MERGE: _words("merge"),
    Action.CHECK: _words(
        "verify check test retest validate confirm run rerun review monitor watch measure try ensure inspect read "
        "look see observe smoke uat qa manual manually re-run re-test re-verify verificar probar testar vérifier "
        "prüfen проверить 验证 驗證 测试 測試 检查 檢查 确认 確認 运行"
    ),
    Action.SHIP: _words("deploy publish release ship push tag submit announce send tell restart 部署 发布 發布"),
    Action.THINK: _words("decide discuss ask wait await plan research evaluate choose design"),
    Action.NOTHING: _words("no none nothing never don't avoid maintain keep leave"),
}

# They may stand before the verb.
OPENERS = _words("then next also now first finally optional optionally maybe consider todo please still later and to")

FILLER = _words(
    "a an the and or but if then than so as at by for from in into of on onto to with without via per up out off over "
    "under about after before when while until once is are was were be been being has have had does did not it its "
    "this that these those they them their we our you your there here all any each every both some more most other "
    "new old same own only just also still yet again now next first last can could should would will may must need "
    "needs needed want etc eg ie vs min mins minutes hr hrs hour hours day days optional optionally maybe consider "
    "todo task step item priority high medium low remaining pending future work properly correctly based human "
    "de la el en y los las del para con por que un una le les des du et der die das und für mit do da em и в на для"
)

# Any two pieces of work may share these, so they alone never tie a commit to a task.
GENERIC = _words(
    "test unit integration coverage code file bug issue error handling feature functionality system logic change "
    "documentation doc readme project app application page component module service api ui ux user data type "
    "config configuration setting script command tool performance improvement cleanup polish review plan phase "
    "implementation core main base basic full final frontend backend server client model function method case "
    "comprehensive additional existing current failing failure pass warning lint ci build version workflow management "
    "endpoint route get post put v1"
)

ABOUT_DOCUMENTS = _words("doc readme changelog guide manual tutorial adr article")
ABOUT_TESTS = _words("test spec coverage e2e fixture benchmark")
ABOUT_PLANS = _words("roadmap requirements research milestone uat verification spec proposal adr prd")
ABOUT_PACKAGING = _words("dep bump upgrade version package pin install lockfile metadata")

# A subject with one of these reports a beginning or a retreat.
UNFINISHED = _words(
    "wip revert reverts reverted stub stubs placeholder placeholders skeleton scaffolding partial partially prepare "
    "preparation prep groundwork towards toward attempt defer deferred todo todos pause paused"
)
# So does one of these, unless the task asked for no more.
BEGINNINGS = _words("foundation foundations initial setup prototype draft poc infrastructure working scaffold")
# They do not say what is to change, so any commit to the thing would seem to do.
VAGUE_VERBS = _words("improve enhance update polish refactor optimize clean extend continue finish complete revise")
# A task with one of these may well be done by removing something.
LEFTOVERS = _words("cleanup clean stale unused dead duplicate obsolete orphaned redundant leftover")
PLANNING = _words("plan plans planning design research spec propose proposal start begin handoff checkpoint")
