#pragma once

class QLineEdit;
class QMenu;

// The menus of a table whose entries depend on its rows and columns. Each is filled just before it shows.
namespace Podhatch {

class ResourceModel;
class TableColumns;

void fillStatusMenu(QMenu &menu, const ResourceModel &rows, QLineEdit &filter);
void fillColumnMenu(QMenu &menu, TableColumns &columns);
void fillSortMenu(QMenu &menu, TableColumns &columns);

} // namespace Podhatch
