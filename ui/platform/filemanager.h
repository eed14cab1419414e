#pragma once

#include <QByteArray>
#include <QLatin1String>

class QMimeData;
class QObject;

// The ways in which a file manager can tell the source of a drag which folder it was dropped in.
namespace Podhatch::FileManager {

constexpr QLatin1String urlListType("text/uri-list");

// XDND Direct Save, on X11. The drag's source window has a property in which we propose a name. The target puts a
// whole URL in its place, and then asks the drag for data of this type.
constexpr QLatin1String directSaveType("XdndDirectSave0");
bool hasDirectSave();
void writeDirectSave(QByteArrayView value); // These two are for while a drag is under way.
QByteArray readDirectSave();

// Most of those that could name the folder take URLs instead, if a drag has both. From now on and for as long as
// `drag` exists, they are not told of its URLs. Call it once the drag is under way.
void keepUrlsFromDirectSavers(QObject *drag);

// On X11, GTK 4 asks for a drag's URLs in a way that Qt refuses. This answers it for as long as `data` exists.
void giveUrlsToGtk(QMimeData &data);

// Publishes the scriptable slots of `receiver` on D-Bus, and names it in `data` as Ark does.
void offerToDolphin(QObject *receiver, QMimeData &data);

} // namespace Podhatch::FileManager
