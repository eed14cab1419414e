#include "core/config/settingsfile.h"

#include "core/base/textfile.h"
#include "core/base/tr.h"
#include "core/platform/disk.h"

#include <QDateTime>
#include <QDeadlineTimer>
#include <QDir>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr std::chrono::seconds settingsLockPatience(20);

bool isAbsentOr(QJsonValue::Type type, const QJsonValue &value)
{
    return value.isUndefined() || value.type() == type;
}

bool isMapOf(QJsonValue::Type type, const QJsonValue &value)
{
    const QJsonObject map = value.toObject();
    return isAbsentOr(QJsonValue::Object, value)
        && std::all_of(map.begin(), map.end(), [type](const QJsonValue &entry) { return entry.type() == type; });
}

// Read leniently, a value of the wrong type would count as "no mark" or "no proxy". Other keys only lose a comfort.
QString guardOfWrongType(const QJsonObject &root)
{
    if (!isAbsentOr(QJsonValue::Double, root[u"version"]))
        return u"version"_s;
    if (!isAbsentOr(QJsonValue::Object, root[u"proxyProfiles"]))
        return u"proxyProfiles"_s;
    if (!isMapOf(QJsonValue::String, root[u"proxyAssignments"]))
        return u"proxyAssignments"_s;
    if (!isAbsentOr(QJsonValue::String, root[u"proxyDefault"]) && !root[u"proxyDefault"].isNull())
        return u"proxyDefault"_s;
    if (!isMapOf(QJsonValue::Object, root[u"contextMarks"]))
        return u"contextMarks"_s;
    const QJsonObject contexts = root[u"contextMarks"].toObject();
    for (const auto &marks : contexts) {
        for (const QString &mark : {u"readOnly"_s, u"production"_s}) {
            if (!isAbsentOr(QJsonValue::Bool, marks.toObject().value(mark)))
                return "contextMarks."_L1 + mark;
        }
    }
    return {};
}

bool isFromLaterRelease(const QJsonObject &root)
{
    return root[u"version"].toDouble() > SettingsFile::formatVersion;
}

// NotFound means that there is no file, Damaged that its content is of no use, and Rejected that a later release's is.
Result<QJsonObject> readSettings(const QString &path)
{
    const auto damaged = [&path](const QString &reason) {
        return Error(Error::Kind::Damaged, Tr::tr("The settings in %1 are damaged: %2.").arg(path, reason));
    };
    const Result<TextFile> file = TextFile::read(path);
    if (!file && file.error().kind == Error::Kind::NotFound) {
        const QFileInfo folder(QFileInfo(path).path());
        if (QFileInfo(path).isSymLink())
            return damaged(Tr::tr("the file is a link that leads nowhere"));
        if (folder.isDir() && !folder.isExecutable())
            return Error(Error::Kind::File, file.error().message);
        return Error(Error::Kind::NotFound, Tr::tr("The settings file %1 is gone.").arg(path));
    }
    if (!file)
        return file.error();

    if (!file->isValid)
        return damaged(Tr::tr("the file is not valid %1").arg(QLatin1String(file->encoding)));
    const QByteArray json = file->utf8();
    if (json.trimmed().isEmpty())
        return damaged(Tr::tr("the file is empty"));
    QJsonParseError error{};
    const QJsonDocument document = QJsonDocument::fromJson(json, &error);
    if (!document.isObject())
        return damaged(
            Tr::tr("the file is not a JSON object, near line %1").arg(json.left(error.offset).count('\n') + 1));
    const QString wrong = guardOfWrongType(document.object());
    if (wrong.isEmpty())
        return document.object();
    if (isFromLaterRelease(document.object()))
        return Error(Error::Kind::Rejected,
                     Tr::tr("%1 was written by a newer Podhatch, and this one cannot read its %2.").arg(path, wrong));
    return damaged(Tr::tr("a value of %1 has the wrong type").arg(wrong));
}

// QSaveFile has put the content on the disk. Its new name is there only once the folder is.
Result<Done> writeDurably(const QString &path, const QByteArray &content)
{
    Result<Done> written = writeAtomically(path, content);
    const QByteArray folder = QFile::encodeName(QFileInfo(QFileInfo(path).canonicalFilePath()).path());
    if (written)
        (void)Disk::flush(folder); // A file system that cannot is no worse off for the attempt.
    return written;
}

// A file that can be read is copied, so that a link to it stays, and a crash never leaves the folder without one.
Result<Done> setAside(const QString &path, QLatin1String label)
{
    const QFileInfo info(path);
    const QString aside = path + label + QString::number(QDateTime::currentMSecsSinceEpoch());
    if ((!info.exists() && !info.isSymLink()) || (info.isFile() && info.isWritable() && QFile::copy(path, aside))
        || !Disk::rename(QFile::encodeName(path), QFile::encodeName(aside)))
        return Done();
    return Error(Error::Kind::File, Tr::tr("Cannot keep %1 as %2, so it is left unchanged.").arg(path, aside));
}

} // namespace

SettingsFile::SettingsFile(QString folder)
    : m_folder(std::move(folder))
{
}

QString SettingsFile::path() const
{
    return QDir(m_folder).filePath(u"settings.json"_s);
}

QString SettingsFile::copyPath() const
{
    return path() + ".last-good"_L1;
}

SettingsFile::Content SettingsFile::read(const QJsonObject &known) const
{
    // In this order, because they are written in the other: a first save must not look like a file that is gone.
    const Result<QJsonObject> copy = readSettings(copyPath());
    const Result<QJsonObject> root = readSettings(path());
    if (root && isFromLaterRelease(*root)) {
        return {State::Newer, *root,
                Error(Error::Kind::Invalid,
                      Tr::tr("%1 was written by a newer Podhatch, so this one leaves it unchanged.").arg(path()),
                      Tr::tr("Settings that only the newer one knows have no effect here."))};
    }
    if (root)
        return {State::Sound, *root};

    const Error &damage = root.error();
    const bool hasKnown = !known.isEmpty();
    if (damage.kind == Error::Kind::NotFound && !copy && copy.error().kind == Error::Kind::NotFound && !hasKnown)
        return {};
    // What a later release has stored since the copy was made may be a mark.
    if ((copy || hasKnown) && damage.kind != Error::Kind::Rejected) {
        return {State::Recovered, copy ? *copy : known,
                Error(Error::Kind::Invalid, damage.message + u' ' + Tr::tr("Podhatch is using their last good copy."),
                      Tr::tr("Repair the file, or put the copy in its place with: podhatch-cli settings restore"))};
    }
    return {State::Lost,
            {},
            Error(Error::Kind::Invalid,
                  damage.message + u' '
                      + Tr::tr("With no good copy to go by, Podhatch cannot tell which contexts are read-only or need "
                               "a proxy, so it connects to none and changes no setting."),
                  Tr::tr("Repair the file, or start again without profiles and marks: podhatch-cli settings reset"))};
}

void SettingsFile::keepCopy() const
{
    const auto outdated = [this]() -> std::optional<QJsonObject> {
        const Result<QJsonObject> root = readSettings(path());
        const Result<QJsonObject> copy = readSettings(copyPath());
        return root && (!copy || *copy != *root) ? std::optional(*root) : std::nullopt;
    };
    if (!outdated())
        return;
    const auto held = lock(u"settings.json"_s, std::chrono::seconds(1));
    if (const std::optional<QJsonObject> root = held ? outdated() : std::nullopt;
        root && !writeDurably(copyPath(), QJsonDocument(*root).toJson()))
        QFile::remove(copyPath());
}

Result<Done> SettingsFile::change(const Change &change, const QJsonObject &known) const
{
    const auto held = lock(u"settings.json"_s, settingsLockPatience);
    if (!held)
        return held.error();
    Content content = read(known);
    if (content.state == State::Lost || content.state == State::Newer)
        return *content.problem;
    if (isFromLaterRelease(content.root))
        return Error(Error::Kind::Invalid,
                     Tr::tr("%1 was written by a newer Podhatch, so this one leaves it unchanged.").arg(copyPath()));
    if (const Result<Done> kept = content.state == State::Sound ? Done() : setAside(path(), ".damaged-"_L1); !kept)
        return kept.error();
    change(content.root);
    return write(content.root);
}

Result<Done> SettingsFile::reset() const
{
    const auto held = lock(u"settings.json"_s, settingsLockPatience);
    if (!held)
        return held.error();
    if (const State state = read().state; state == State::Sound || state == State::Newer)
        return Error(Error::Kind::Invalid,
                     Tr::tr("The settings in %1 are not damaged, so they are left as they are.").arg(path()));
    Result<Done> kept = setAside(path(), ".damaged-"_L1);
    if (kept)
        kept = setAside(copyPath(), "-"_L1);
    return kept ? write({}) : kept;
}

Result<Done> SettingsFile::write(QJsonObject root) const
{
    root.insert(u"version", formatVersion);
    const QByteArray json = QJsonDocument(root).toJson();
    Result<Done> written = writeDurably(path(), json);
    // An old copy may lack the mark that was just set, which is worse than having none.
    if (written && !writeDurably(copyPath(), json))
        QFile::remove(copyPath());
    return written;
}

Result<std::shared_ptr<QLockFile>> SettingsFile::lock(const QString &name, std::chrono::seconds patience) const
{
    QDir().mkpath(m_folder);
    const auto file = std::make_shared<QLockFile>(QDir(m_folder).filePath(name + ".lock"_L1));
    // In short turns, as QLockFile sleeps ever longer, and would leave the lock unused while many wait.
    for (const QDeadlineTimer deadline(patience); !file->tryLock(50);) {
        if (file->error() != QLockFile::LockFailedError)
            return Error(Error::Kind::File, Tr::tr("Cannot save %1: its folder cannot be written to.").arg(path()));
        if (deadline.hasExpired())
            return Error(Error::Kind::File, Tr::tr("Cannot save %1: another program has locked it.").arg(path()));
    }
    return file;
}

} // namespace Podhatch
